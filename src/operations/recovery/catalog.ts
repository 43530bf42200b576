import type { Operation } from "../operation.ts";
import { discardFailedJob, listFailedJobs, retryFailedJob } from "./failed-jobs.ts";
import { retryRefusedRuns, retryRun } from "./retry.ts";

export const recoveryOperations: Operation[] = [
  retryRefusedRuns,
  retryRun,
  discardFailedJob,
  listFailedJobs,
  retryFailedJob,
];
