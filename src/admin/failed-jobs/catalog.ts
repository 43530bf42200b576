import type { Operation } from "../../install/operations/operation.ts";
import { retryFailedRuns, retryRefusedRuns, retryRun } from "../../pipeline/operations/retry.ts";
import { discardFailedJob, listFailedJobs, retryFailedJob } from "./operations.ts";

export const recoveryOperations: Operation[] = [
  retryFailedRuns,
  retryRefusedRuns,
  retryRun,
  discardFailedJob,
  listFailedJobs,
  retryFailedJob,
];
