import type { Operation } from "../operation.ts";

export const findingsOperations: Operation[] = [];
