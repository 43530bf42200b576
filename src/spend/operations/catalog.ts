import type { Operation } from "../../install/operations/operation.ts";
import { getBudget, listLedger, resumeSpending } from "./budget.ts";
import { connectKey, getKey, removeKey } from "./personal-key.ts";

export const spendOperations: Operation[] = [
  getBudget,
  listLedger,
  resumeSpending,
  getKey,
  connectKey,
  removeKey,
];
