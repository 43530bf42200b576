import { z } from "zod";

import { endpoint } from "../endpoint.ts";
import { RunId } from "./runs.ts";

const MAX_BODY_LENGTH = 20_000;

export const Tick = z.strictObject({
  id: z.string().min(1).max(100),
  body: z
    .string()
    .trim()
    .min(1, "must not be empty. Leave the finding out to drop it")
    .max(MAX_BODY_LENGTH)
    .optional()
    .describe("Replaces the finding's text"),
});
export type Tick = z.infer<typeof Tick>;

export const StagingResult = z.object({
  runId: z.string(),
  url: z.string().nullable().describe("The post on GitHub, if one was made"),
  dry: z.boolean().describe("DRY_RUN is on, so nothing was sent"),
  kept: z.int(),
  edited: z.int(),
  dropped: z.int(),
  held: z
    .array(z.string())
    .describe("Labels of the author's own protected or blocking findings, which stay staged"),
});
export type StagingResult = z.infer<typeof StagingResult>;

export const postRun = endpoint({
  method: "POST",
  path: "/runs/post",
  summary: "Post a staged run with the ticked findings. The others are dropped",
  input: z.strictObject({ runId: RunId, findings: z.array(Tick).max(1000).default([]) }),
  output: StagingResult,
});

export const rejectRun = endpoint({
  method: "POST",
  path: "/runs/reject",
  summary: "Drop all of a staged run's findings, and post nothing",
  input: z.strictObject({ runId: RunId }),
  output: StagingResult,
});
