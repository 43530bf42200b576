import { z } from "zod";

import { endpoint, pageInput, pageOutput, PullNumber, RepoName, Timestamp } from "../endpoint.ts";
import {
  LearningKind,
  LearningLevel,
  LearningSource,
  LearningStatus,
  TrialRecord,
} from "../learning.ts";
import { Severity } from "../vocabulary.ts";

const PullLink = z.object({ repo: z.string(), number: z.int(), url: z.string() });

export const LearningView = z.object({
  id: z.string().describe("Such as L3. No two learnings of an install share one"),
  text: z.string(),
  scope: z.string().nullable().describe("A path prefix. Null covers every file"),
  kind: LearningKind,
  level: LearningLevel,
  status: LearningStatus,
  source: LearningSource,
  repo: z.string().nullable().describe("Null at install level"),
  learnedIn: z.array(z.string()).describe("The repositories that it came from"),
  pull: PullLink.nullable().describe("Where it was said. At pull_request level, where it applies"),
  author: z.object({ login: z.string(), isAgent: z.boolean() }).nullable(),
  draftedFrom: z.array(PullLink.extend({ finding: z.string() })),
  sources: z
    .array(
      z.object({
        pull: PullLink.nullable(),
        finding: z.string().nullable(),
        path: z.string(),
        title: z.string(),
      }),
    )
    .describe("The rejections or misses that it was distilled from"),
  trial: TrialRecord.nullable().describe("How it fared on decisions that it was not written from"),
  live: z
    .object({ hidden: z.int(), shown: z.int(), kept: z.int(), rejected: z.int() })
    .describe("Findings that it covered in reviews, and what the team made of those that it saw"),
  leftOut: z.array(z.string()).describe("Why some reviews leave it out, although it is active"),
  reason: z.string().nullable().describe("Why it is off or suspended"),
  awaits: z.string().nullable().describe("What would activate it. Null while it is active"),
  hits: z
    .object({ count: z.int(), lastPull: PullLink.nullable() })
    .nullable()
    .describe("Findings that it dropped or demoted. Null while learningAttribution is off"),
  revision: z.int().describe("Grows with each change, but not with a hit"),
  createdAt: Timestamp,
  expiresAt: Timestamp,
});
export type LearningView = z.infer<typeof LearningView>;

const id = z
  .string()
  .trim()
  .regex(/^L[1-9]\d{0,14}$/i, "must be a learning's id, such as L3");
const scope = z.string().nullable().describe("A path prefix, such as src/billing");
const number = PullNumber.nullish().describe("The pull request on which it is said");
const revision = z
  .int()
  .optional()
  .describe("The revision that was read. If given, any but the current one gets 409");
const OneLearning = z.object({ learning: LearningView });

export const listLearnings = endpoint({
  method: "GET",
  path: "/learnings",
  summary: "List a repository's learnings, install-level ones included, newest first",
  input: z.strictObject({
    repo: RepoName.optional().describe("Without it, those of every repository that you may see"),
    status: LearningStatus.optional(),
    source: LearningSource.optional(),
    level: LearningLevel.optional(),
    id: id.optional(),
    ...pageInput,
  }),
  output: z.object({ learnings: z.array(LearningView), ...pageOutput }),
});

export const addLearning = endpoint({
  method: "POST",
  path: "/learnings",
  summary: "Add a learning. An agent's is a candidate until it is confirmed",
  input: z.strictObject({
    repo: RepoName,
    text: z.string(),
    scope: scope.optional(),
    kind: LearningKind.default("fact"),
    level: LearningLevel.default("repository"),
    number,
  }),
  output: OneLearning,
});

export const rateLearning = endpoint({
  method: "POST",
  path: "/learnings/feedback",
  summary: "Confirm or renew a learning, or turn it off",
  input: z.strictObject({
    repo: RepoName,
    id,
    rating: z.enum(["up", "down"]),
    reason: z.string().trim().max(2000).nullish(),
    number,
    revision,
  }),
  output: OneLearning,
});

export const editLearning = endpoint({
  method: "POST",
  path: "/learnings/edit",
  summary: "Reword a learning, or change its scope or kind. An agent's edit must be confirmed",
  input: z.strictObject({
    repo: RepoName,
    id,
    text: z.string().optional(),
    scope: scope.optional(),
    kind: LearningKind.optional(),
    revision,
  }),
  output: OneLearning,
});

export const deleteLearning = endpoint({
  method: "POST",
  path: "/learnings/delete",
  summary: "Delete a learning. It is never drafted or consolidated again",
  input: z.strictObject({ repo: RepoName, id, revision }),
  output: z.object({ deleted: z.string() }),
});

export const RecalledMemory = z.object({
  forReviewers: z.string(),
  forJudge: z.string(),
  entries: z.array(
    z.object({
      ref: z.string(),
      kind: z.enum(["learning", "verdict"]),
      text: z.string(),
      shownWhole: z.boolean(),
      scope: z.string().nullable().optional(),
      spares: z.array(Severity).optional(),
      worstRejected: Severity.optional(),
    }),
  ),
});

const Bound = z.object({ limit: z.int(), shown: z.int() });

export const getRecall = endpoint({
  method: "GET",
  path: "/recall",
  summary: "Show what a review of a new pull request would remember, exactly as the model gets it",
  input: z.strictObject({
    repo: RepoName,
    paths: z
      .array(z.string().trim().max(4096))
      .max(6000)
      .default([])
      .describe("The changed files. Without any, only what holds for every file is recalled"),
  }),
  output: z.object({
    dropped: Bound,
    edited: Bound,
    ratedUp: Bound,
    block: z.string().describe("The recent decisions, as they stand in memory.forReviewers"),
    memory: RecalledMemory,
    learnings: z.array(LearningView).describe("Those that apply, the most specific first"),
    isPartial: z.boolean().describe("Reviews also draw on a repository that you may not see"),
  }),
});
