import type { Operation } from "../../../install/operations/operation.ts";
import { consolidateOutcomes } from "./consolidate.ts";
import { exportEval, listOutcomes } from "./list.ts";

export const outcomesOperations: Operation[] = [consolidateOutcomes, exportEval, listOutcomes];
