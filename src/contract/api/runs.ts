import { z } from "zod";

import { endpoint, pageInput, pageOutput, PullNumber, RepoName, Timestamp } from "../endpoint.ts";
import { ConversationEntry, Pause } from "../reply.ts";
import { FindingRole, Given, RunOutput, TokenUsage } from "../run-output.ts";
import {
  Account,
  Cause,
  Effort,
  HiddenBy,
  Outage,
  RunStatus,
  SkillVerb,
  Verb,
} from "../vocabulary.ts";
import { FindingView, RatedFinding } from "./findings.ts";
import { GateResult } from "./gate.ts";

export const RunId = z.string().min(1).max(100);

export const RunView = z.object({
  id: z.string(),
  repo: z.string(),
  number: PullNumber,
  title: z.string().describe("The pull request's"),
  author: z.string().describe("The pull request's"),
  verb: Verb,
  cause: Cause,
  askedBy: z.string().nullable(),
  round: z.int().nullable().describe("Null for a description, or a review that did not finish"),
  status: RunStatus,
  reason: z.string().nullable().describe("Why it was skipped, refused or failed"),
  outage: Outage.nullable().describe("Set while it waits for a service that is failing"),
  shortfall: z.string().nullable().describe("Why it is partial"),
  headSha: z.string().nullable(),
  reviewedSince: z.string().nullable().describe("The head that an incremental round started from"),
  effort: Effort.nullable(),
  model: z.string().nullable(),
  costUsd: z.number(),
  isDry: z.boolean(),
  url: z.string().nullable().describe("Its post on GitHub"),
  postedBy: z.string().nullable(),
  canRetry: z.boolean(),
  createdAt: Timestamp,
  finishedAt: Timestamp.nullable(),
  findings: z.array(FindingView).describe("Those that it offered for posting, as they stand now"),
  fixedCount: z.int().describe("How many earlier findings it ruled fixed"),
});
export type RunView = z.infer<typeof RunView>;

export const RunDetail = RunView.extend({
  skill: z.string().nullable(),
  skillRevision: z.int().nullable(),
  usage: TokenUsage.nullable(),
  given: Given.nullable(),
  output: RunOutput.nullable(),
  touched: z
    .array(
      z.object({
        findingId: z.string(),
        role: FindingRole,
        hiddenBy: HiddenBy.nullable(),
        note: z.string().nullable(),
      }),
    )
    .describe("Every finding that it raised, hid, carried on or ruled fixed"),
});
export type RunDetail = z.infer<typeof RunDetail>;

export const PullDetail = z.object({
  repo: z.string(),
  number: PullNumber,
  title: z.string(),
  author: Account,
  state: z.enum(["open", "closed", "merged"]),
  headSha: z.string(),
  baseRef: z.string(),
  url: z.string(),
  costUsd: z.number(),
  gate: GateResult.extend({ mode: z.enum(["advisory", "enforce"]) }).nullable(),
  paused: Pause.nullable().describe("Set while its reviews are paused"),
  runs: z.array(RunDetail).describe("The latest 50, newest first"),
  findings: z.array(
    RatedFinding.extend({
      independent: z.int().describe("The distinct configurations that raised it on one commit"),
      conversation: z.array(ConversationEntry).describe("Replies and answers, oldest first"),
    }),
  ),
  confirmedShare: z
    .number()
    .nullable()
    .describe("Of the last reviewed commit's findings. Null until two configurations reviewed it"),
});
export type PullDetail = z.infer<typeof PullDetail>;

export const listRuns = endpoint({
  method: "GET",
  path: "/runs",
  summary: "List runs, newest first",
  input: z.strictObject({
    repo: RepoName.optional(),
    number: PullNumber.optional(),
    verb: Verb.optional(),
    status: RunStatus.optional(),
    group: z
      .enum(["waiting", "active", "ended", "retryable", "failed"])
      .optional()
      .describe(
        "Staged on an open pull request; queued or running; any other status; refused on an open pull request and not yet retried; or failed, likewise",
      ),
    mine: z
      .boolean()
      .optional()
      .describe(
        "Only those on your pull requests, or that you asked for. With group waiting, also those that nobody asked for and whose author has never signed in",
      ),
    ...pageInput,
  }),
  output: z.object({ runs: z.array(RunView), ...pageOutput }),
});

export const startRun = endpoint({
  method: "POST",
  path: "/runs",
  summary: "Start a run on a pull request. It is always staged",
  input: z.strictObject({
    repo: RepoName,
    number: PullNumber,
    verb: SkillVerb.default("review"),
    effort: Effort.optional(),
    model: z.string().trim().min(1).max(100).optional(),
    onlyIfOpen: z.boolean().default(false).describe("A merged or closed one gets 409 not_open"),
  }),
  output: z.object({ runId: z.string() }),
});

export const listModels = endpoint({
  method: "GET",
  path: "/runs/models",
  summary: "List the models that have a price, and so can run",
  input: z.strictObject({}),
  output: z.object({ models: z.array(z.string()), default: z.string() }),
});

export const getRunPrompt = endpoint({
  method: "GET",
  path: "/runs/prompt",
  summary: "Read the guidance and memory that a run's model was given. Kept for 30 days",
  input: z.strictObject({ runId: RunId }),
  output: z.object({
    sections: z.array(
      z.object({
        name: z.string(),
        text: z.string().nullable().describe("Null if not yours to see"),
      }),
    ),
  }),
});

export const getPull = endpoint({
  method: "GET",
  path: "/pulls",
  summary: "Read a pull request's runs, findings and gate",
  input: z.strictObject({ repo: RepoName, number: PullNumber }),
  output: PullDetail,
});

export const getPullDiff = endpoint({
  method: "GET",
  path: "/pulls/diff",
  summary: "Read the patches, at the present head, of a pull request's files that have findings",
  input: z.strictObject({ repo: RepoName, number: PullNumber }),
  output: z.object({
    headSha: z.string(),
    files: z.array(z.object({ path: z.string(), patch: z.string().nullable() })),
    places: z
      .array(
        FindingView.pick({ id: true, path: true, line: true, endLine: true }).extend({
          stands: z
            .boolean()
            .describe("False if its code has changed, so that it cannot be posted"),
        }),
      )
      .describe("Where each staged or open finding lies at this head"),
  }),
});
