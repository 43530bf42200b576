import type { Operation } from "../operation.ts";

export const runsOperations: Operation[] = [];
