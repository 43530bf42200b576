import { z } from "zod";

import { endpoint } from "../endpoint.ts";
import { MAX_NOTE_LENGTH, REASONS } from "../verdict.ts";
import { RunId } from "./runs.ts";

const MAX_BODY_LENGTH = 20_000;
export const MAX_TITLE_LENGTH = 300;
export const MAX_SUGGESTION_LENGTH = 10_000;
const MAX_FINDINGS = 1000;

const Seen = z.strictObject({
  id: z.string().min(1).max(100),
  revision: z
    .string()
    .max(100)
    .optional()
    .describe("The finding's, as it was read. Refused with 409 if it has been reworded since"),
});

export const Tick = Seen.extend({
  title: z.string().trim().min(1).max(MAX_TITLE_LENGTH).optional().describe("Replaces its title"),
  body: z
    .string()
    .trim()
    .min(1, "must not be empty. Leave the finding out to drop it")
    .max(MAX_BODY_LENGTH)
    .optional()
    .describe("Replaces the finding's text"),
  suggestion: z
    .string()
    .max(MAX_SUGGESTION_LENGTH)
    .nullable()
    .optional()
    .describe("Replaces its suggested change. Null leaves that out"),
});
export type Tick = z.infer<typeof Tick>;

export const Drop = Seen.extend({
  reason: z.enum(REASONS.down).optional().describe("Also rates it down"),
  note: z.string().trim().max(MAX_NOTE_LENGTH).optional(),
});
export type Drop = z.infer<typeof Drop>;

const ticked = { runId: RunId, findings: z.array(Tick).max(MAX_FINDINGS).default([]) };

const expected = {
  dropped: z
    .array(Drop)
    .max(MAX_FINDINGS)
    .optional()
    .describe("Those meant to be dropped. Refused with 409 if the run would drop any other"),
  dry: z.boolean().optional().describe("Refused with 409 unless DRY_RUN is as this says"),
};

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
  input: z.strictObject({ ...ticked, ...expected }),
  output: StagingResult,
});

export const PostPreview = z.object({
  body: z.string().nullable().describe("The review or description. Null if only replies are sent"),
  comments: z.array(z.object({ label: z.string(), body: z.string() })),
  leftOut: z.array(z.string()).describe("Labels of the findings that do not fit"),
});
export type PostPreview = z.infer<typeof PostPreview>;

export const previewPost = endpoint({
  method: "POST",
  path: "/runs/preview",
  summary: "Show the Markdown that posting these findings would send to GitHub. Changes nothing",
  input: z.strictObject(ticked),
  output: PostPreview,
});

export const rejectRun = endpoint({
  method: "POST",
  path: "/runs/reject",
  summary: "Drop all of a staged run's findings, and post only its replies to fixed ones",
  input: z.strictObject({ runId: RunId, ...expected }),
  output: StagingResult,
});
