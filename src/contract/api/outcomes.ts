import { z } from "zod";

import { OutcomeKind } from "../decision.ts";
import { endpoint, pageInput, pageOutput, PullNumber, RepoName, Timestamp } from "../endpoint.ts";
import { EvalCase } from "../eval.ts";
import { LearningKind, LearningLevel } from "../learning.ts";
import { Category, Severity } from "../vocabulary.ts";

export const OutcomeView = z.object({
  id: z.string(),
  kind: OutcomeKind,
  repo: z.string(),
  number: PullNumber.nullable().describe("Null for an advisory"),
  url: z.string().describe("The pull request or the advisory, on GitHub"),
  finding: z.string().nullable().describe("F3. Null when it is about no finding"),
  findingId: z.string().nullable(),
  path: z.string().nullable(),
  line: z.int().nullable(),
  severity: Severity.nullable(),
  category: Category.nullable(),
  detail: z.string().nullable().describe("A rejection's reason, how the gate erred, or a GHSA id"),
  summary: z.string().describe("The finding's title, or else what happened"),
  dry: z.boolean(),
  at: Timestamp,
});
export type OutcomeView = z.infer<typeof OutcomeView>;

const MergeView = z.object({
  headSha: z.string(),
  baseRef: z.string(),
  changedFiles: z.int(),
  findings: z.int().describe("Those that got an outcome"),
  wasReviewed: z.boolean(),
  gate: z.string().nullable().describe("The gate's last state. Null if there was no gate"),
  at: Timestamp,
});

export const OutcomeCounts = z.record(OutcomeKind, z.int());

const windowDays = z.int().min(1).max(365);

export const listOutcomes = endpoint({
  method: "GET",
  path: "/analytics/outcomes",
  summary: "Count what became of findings and merges, and list it newest first",
  input: z.strictObject({
    repo: RepoName.optional(),
    number: PullNumber.optional().describe("Narrows the list, not the counts"),
    kind: OutcomeKind.optional().describe("Narrows the list, not the counts"),
    windowDays: windowDays.default(90).describe("UTC days, today included"),
    ...pageInput,
  }),
  output: z.object({
    windowDays: z.int(),
    counts: OutcomeCounts,
    total: z.int(),
    dryOutcomes: z.int().describe("Recorded under DRY_RUN, and in no other count"),
    merge: MergeView.nullable().describe("Given a number: that pull request as it was merged"),
    outcomes: z.array(OutcomeView),
    ...pageOutput,
  }),
});

export const OutcomeCase = EvalCase.extend({
  id: z.string(),
  source: OutcomeKind,
  weak: z.boolean().describe("What was expected is a guess: nobody acted on it or ruled on it"),
  repo: z.string(),
  number: PullNumber.nullable(),
  path: z.string().nullable(),
  line: z.int().nullable(),
  summary: z.string(),
});
export type OutcomeCase = z.infer<typeof OutcomeCase>;

export const exportEval = endpoint({
  method: "GET",
  path: "/analytics/outcomes/eval-export",
  summary: "Export outcomes as cases for `winnow eval`, newest first",
  input: z.strictObject({
    repo: RepoName.optional(),
    windowDays: windowDays.optional(),
    weak: z.boolean().default(true).describe("Include the cases that are guesses"),
    cursor: pageInput.cursor,
    limit: z.int().min(1).max(5000).default(5000).describe("Outcomes read; some make no case"),
  }),
  output: z.object({ cases: z.array(OutcomeCase), ...pageOutput }),
});

export const consolidateOutcomes = endpoint({
  method: "POST",
  path: "/analytics/outcomes/consolidate",
  summary: "Turn outcomes that keep recurring into learnings. Repeating it changes nothing",
  input: z.strictObject({ repo: RepoName.optional() }),
  output: z.object({
    outcomes: z.int().describe("How many were weighed"),
    created: z.int().describe("At most 50 a call"),
    learnings: z
      .array(
        z.object({
          id: z.string().describe("L3"),
          repos: z.array(z.string()).describe("Where it was learned"),
          level: LearningLevel,
          kind: LearningKind,
          scope: z.string().nullable(),
          text: z.string(),
        }),
      )
      .describe("Those that this call created"),
  }),
});
