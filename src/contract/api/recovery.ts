import { z } from "zod";

import { endpoint, pageInput, pageOutput, RepoName, Timestamp } from "../endpoint.ts";
import { RunId } from "./runs.ts";

export const FailedJobView = z.object({
  id: z.string(),
  queue: z.enum(["events", "reviews", "learning"]),
  summary: z.string(),
  reason: z.string().nullable(),
  failedAt: Timestamp,
});
export type FailedJobView = z.infer<typeof FailedJobView>;

const JobId = z.strictObject({ id: z.string().min(1).max(100) });

export const retryRun = endpoint({
  method: "POST",
  path: "/runs/retry",
  summary: "Retry a failed or refused run. If only its post failed, no model is called",
  input: z.strictObject({ runId: RunId }),
  output: z.object({ runId: z.string() }),
});

export const retryRefusedRuns = endpoint({
  method: "POST",
  path: "/runs/retry-refused",
  summary: "Retry the refused runs of open pull requests, 100 at most",
  input: z.strictObject({ repo: RepoName.optional() }),
  output: z.object({ retried: z.int() }),
});

export const retryFailedRuns = endpoint({
  method: "POST",
  path: "/runs/retry-failed",
  summary: "Retry the failed runs of open pull requests, 100 at most",
  input: z.strictObject({ repo: RepoName.optional() }),
  output: z.object({ retried: z.int() }),
});

export const listFailedJobs = endpoint({
  method: "GET",
  path: "/jobs/failed",
  summary: "List the queue messages that ran out of retries, newest first",
  input: z.strictObject(pageInput),
  output: z.object({ jobs: z.array(FailedJobView), ...pageOutput }),
});

export const retryFailedJob = endpoint({
  method: "POST",
  path: "/jobs/retry",
  summary: "Put a failed job back on its queue",
  input: JobId,
  output: JobId,
});

export const discardFailedJob = endpoint({
  method: "POST",
  path: "/jobs/discard",
  summary: "Give up on a failed job",
  input: JobId,
  output: JobId,
});
