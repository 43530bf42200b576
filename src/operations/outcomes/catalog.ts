import type { Operation } from "../operation.ts";

export const outcomesOperations: Operation[] = [];
