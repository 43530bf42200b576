import type { Operation } from "../operation.ts";

export const guidanceOperations: Operation[] = [];
