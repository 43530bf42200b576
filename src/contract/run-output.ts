import { z } from "zod";

import { GuidanceSource } from "./guidance.ts";

export const ReviewSummary = z.object({
  assessment: z.string(),
  explainer: z.string(),
  analysis: z.string(),
});
export type ReviewSummary = z.infer<typeof ReviewSummary>;

/** Left out on purpose. A review that skips only these is complete. */
export const SkipReason = z.enum([
  "lockfile",
  "generated",
  "vendored",
  "minified",
  "binary",
  "policy",
  "no_content_change",
  "already_reviewed",
]);
export type SkipReason = z.infer<typeof SkipReason>;

/** Should have been read and was not. Any of these makes a review partial. */
export const UnreadReason = z.enum([
  "no_patch",
  "too_large",
  "wide_encoding",
  "nul_byte",
  "long_line",
  "budget",
  "model",
]);
export type UnreadReason = z.infer<typeof UnreadReason>;

export const Coverage = z.object({
  totalFiles: z.number().int(),
  reviewedFiles: z.number().int(),
  skipped: z.array(z.object({ path: z.string(), reason: SkipReason })),
  unread: z.array(z.object({ path: z.string(), reason: UnreadReason })),
  /** Changed files past the 3,000 that GitHub lists. They too make a review partial. */
  unlistedFiles: z.number().int(),
  /** Files that say they are generated or vendored, with nothing on the base to bear that out. */
  claimed: z.array(z.string()).optional(),
  /** Files that were read without the encoded data, padding or unchanged text of a long line. */
  cut: z.array(z.string()).optional(),
});
export type Coverage = z.infer<typeof Coverage>;

export const Description = z.object({
  type: z.string(),
  summary: z.string(),
  changes: z.array(z.object({ path: z.string(), change: z.string() })),
  howToTest: z.string(),
});
export type Description = z.infer<typeof Description>;

export const TokenUsage = z.object({
  input: z.number().int(),
  output: z.number().int(),
  cacheWrite: z.number().int(),
  cacheRead: z.number().int(),
});
export type TokenUsage = z.infer<typeof TokenUsage>;

const AnyOutput = z.object({
  coverage: Coverage,
  shortfall: z.string().nullable().describe("Why the run is partial. Null when it is complete"),
});

export const ReviewOutput = AnyOutput.extend({
  verb: z.literal("review"),
  summary: ReviewSummary,
  banners: z.array(z.string()),
  footnotes: z.array(z.string()),
});
export type ReviewOutput = z.infer<typeof ReviewOutput>;

export const DescriptionOutput = AnyOutput.extend({
  verb: z.literal("describe"),
  description: Description,
  commits: z.number().int(),
});

export const AnswerOutput = AnyOutput.extend({
  verb: z.literal("ask"),
  question: z.string(),
  answer: z.string(),
});

/** Stored before anything is posted, so that a failed post is retried free. */
export const RunOutput = z.discriminatedUnion("verb", [
  ReviewOutput,
  DescriptionOutput,
  AnswerOutput,
]);
export type RunOutput = z.infer<typeof RunOutput>;

const Named = z.object({ kind: z.string(), name: z.string() });

/** Exactly which guidance and memory a run was given. */
export const Given = z.object({
  guidance: z.array(Named),
  sources: z.array(GuidanceSource).optional().describe("What was read, cut and left out"),
  memory: z.array(Named),
  warnings: z.array(z.string()),
});
export type Given = z.infer<typeof Given>;

/** What a run had to do with a finding. */
export const FindingRole = z.enum([
  /** Raised for the first time, or again before it was ever posted. */
  "offered",
  /** Fixed once, and back. It is offered under its old number. */
  "reopened",
  /** Not raised by this run, but still waiting from an earlier staged one. */
  "carried",
  /** Raised again after it was posted. */
  "repeated",
  "fixed",
  "hidden",
]);
export type FindingRole = z.infer<typeof FindingRole>;
