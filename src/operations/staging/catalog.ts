import type { Operation } from "../operation.ts";

export const stagingOperations: Operation[] = [];
