import type { Operation } from "../operation.ts";

export const historyOperations: Operation[] = [];
