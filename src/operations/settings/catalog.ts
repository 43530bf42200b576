import type { Operation } from "../operation.ts";

export const settingsOperations: Operation[] = [];
