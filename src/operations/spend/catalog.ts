import type { Operation } from "../operation.ts";

export const spendOperations: Operation[] = [];
