import { z } from "zod";

import { FindingContent } from "../../contract/finding-content.ts";
import { TokenUsage } from "../../contract/run-output.ts";
import { Effort } from "../../contract/vocabulary.ts";

export const TrialFinding = FindingContent.pick({
  path: true,
  line: true,
  severity: true,
  category: true,
  title: true,
  body: true,
}).extend({ number: z.int() });
export type TrialFinding = z.infer<typeof TrialFinding>;

const Grade = z.object({
  /** `no_bug`: the fix shows no fault that a review could have named, so the case is not scored. */
  outcome: z.enum(["caught", "missed", "no_bug"]),
  bug: z.string(),
  reason: z.string(),
  /** The numbers of the findings that describe the bug. */
  caughtBy: z.array(z.int()),
});
export type Grade = z.infer<typeof Grade>;

/** The figures are the review's alone, without its grading. */
const ReviewResult = z.object({
  effort: Effort,
  /** Why the review is partial. */
  shortfall: z.string().nullable(),
  /** Those that would have been posted. */
  findings: z.array(TrialFinding),
  hidden: z.int(),
  calls: z.int(),
  callsInARow: z.int(),
  usage: TokenUsage,
  tokens: z.int(),
  /** Of the input tokens, from 0 to 1. */
  cacheReadShare: z.number(),
  costUsd: z.number(),
});
export type ReviewResult = z.infer<typeof ReviewResult>;

/** Its first fields are those of a listed case, so that a report can serve as `--cases`. */
export const CaseResult = z.object({
  repo: z.string().nullable(),
  commit: z.string(),
  base: z.string().nullable(),
  fix: z.string().nullable(),
  bug: z.string().nullable(),
  evidence: z.string().nullable(),
  inferred: z.boolean(),
  title: z.string(),
  review: ReviewResult.nullable(),
  grade: Grade.nullable(),
  /** Why it has no result. Such a case is in no figure. */
  unfinished: z.string().nullable(),
});
export type CaseResult = z.infer<typeof CaseResult>;
