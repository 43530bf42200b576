import { z } from "zod";

import { endpoint, RepoName, Timestamp } from "../endpoint.ts";
import { MAX_RULE_CHARS } from "../guidance.ts";
import { LearningReplay, ReplayTotals } from "../history.ts";
import { Category, Severity } from "../vocabulary.ts";

export const DecidedFindingView = z.object({
  id: z.string(),
  label: z.string().nullable().describe("F3. Null for an imported finding"),
  repo: z.string(),
  number: z.int().describe("The pull request's number"),
  url: z.string().describe("The pull request on GitHub"),
  gist: z.string(),
  path: z.string(),
  severity: Severity,
  category: Category,
  outcome: z.enum(["dropped", "edited", "kept"]),
  dry: z.boolean(),
  imported: z.boolean(),
  decidedAt: Timestamp,
});
export type DecidedFindingView = z.infer<typeof DecidedFindingView>;

export const Backtest = z.object({
  estimate: z.literal(true).describe("It compares words. A reviewer reads meaning"),
  summary: z.string(),
  searched: z.int().describe("How many of the latest decided findings were compared"),
  matched: z.int(),
  rejected: z.int(),
  kept: z.int().describe("Kept, edited or fixed"),
  protected: z.int().describe("Matches that are critical or about security"),
  findings: z.array(DecidedFindingView).describe("The latest 10 kept and 10 rejected matches"),
});
export type Backtest = z.infer<typeof Backtest>;

export const runBacktest = endpoint({
  method: "POST",
  path: "/backtest",
  summary: "Estimate which past findings a rule or learning would match. Changes nothing",
  input: z.strictObject({
    text: z.string().trim().min(1).max(MAX_RULE_CHARS),
    repo: RepoName.optional().describe("Default: every repository that you may see"),
    scope: z.string().trim().max(500).optional().describe("A path prefix"),
  }),
  output: Backtest,
});

export const replayDecisions = endpoint({
  method: "GET",
  path: "/replay",
  summary: "Run the latest 5,000 decided findings through the preference filter",
  input: z.strictObject({ repo: RepoName.optional() }),
  output: ReplayTotals.extend({
    decisions: z.int().describe("How many were replayed"),
    truncated: z.boolean().describe("Older ones exist, and were left out"),
    from: Timestamp.nullable(),
    to: Timestamp.nullable(),
  }),
});

export const LearningReplayView = z.object({
  status: z.enum(["running", "done", "failed"]),
  budgetUsd: z.number(),
  startedAt: Timestamp,
  result: LearningReplay.nullable(),
  error: z.string().nullable(),
});
export type LearningReplayView = z.infer<typeof LearningReplayView>;

export const startLearningReplay = endpoint({
  method: "POST",
  path: "/replay/learn",
  summary:
    "Start to run a repository's log through distillation. It calls a model, and keeps no learning",
  input: z.strictObject({
    repo: RepoName,
    budgetUsd: z.number().positive().describe("At most budget.run_usd"),
  }),
  output: z.object({ replay: LearningReplayView }),
});

export const getLearningReplay = endpoint({
  method: "GET",
  path: "/replay/learn",
  summary: "Read a repository's latest replay with learning",
  input: z.strictObject({ repo: RepoName }),
  output: z.object({ replay: LearningReplayView.nullable() }),
});
