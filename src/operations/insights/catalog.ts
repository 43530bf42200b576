import type { Operation } from "../operation.ts";
import { listDecisions } from "./decisions.ts";
import { getAddressRate, getInsights } from "./rates.ts";

export const insightsOperations: Operation[] = [getInsights, getAddressRate, listDecisions];
