import type { Operation } from "../operation.ts";

export const learningsOperations: Operation[] = [];
