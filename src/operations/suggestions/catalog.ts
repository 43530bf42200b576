import type { Operation } from "../operation.ts";

export const suggestionsOperations: Operation[] = [];
