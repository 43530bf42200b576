import type { Operation } from "../operation.ts";

export const transferOperations: Operation[] = [];
