import type { Operation } from "../operation.ts";

export const recoveryOperations: Operation[] = [];
