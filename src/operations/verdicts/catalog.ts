import type { Operation } from "../operation.ts";

export const verdictsOperations: Operation[] = [];
