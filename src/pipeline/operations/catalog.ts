import type { Operation } from "../../install/operations/operation.ts";
import { findPull } from "./branch.ts";
import { listRuns } from "./list.ts";
import { getRunPrompt } from "./prompt.ts";
import { getPull, getPullDiff } from "./pull.ts";
import { listModels, startRun } from "./start.ts";

export const runsOperations: Operation[] = [
  listRuns,
  listModels,
  startRun,
  getRunPrompt,
  findPull,
  getPull,
  getPullDiff,
];
