import type { Operation } from "../operation.ts";

export const insightsOperations: Operation[] = [];
