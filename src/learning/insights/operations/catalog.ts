import type { Operation } from "../../../install/operations/operation.ts";
import { listDecisions } from "./decisions.ts";
import { getAddressRate, getInsights } from "./rates.ts";

export const insightsOperations: Operation[] = [getInsights, getAddressRate, listDecisions];
