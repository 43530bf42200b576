import { z } from "zod";

import { endpoint, pageInput, pageOutput, PullNumber, RepoName, Timestamp } from "../endpoint.ts";
import { MissSource, MissState } from "../miss.ts";
import { HiddenBy } from "../vocabulary.ts";

export const MissView = z.object({
  id: z.string(),
  repo: z.string(),
  number: z.int().describe("The pull request that was reviewed"),
  url: z.string(),
  source: MissSource,
  byNumber: z.int().nullable().describe("The pull request that fixed or reverted it"),
  byUrl: z.string().describe("That pull request, or the person's comment"),
  summary: z.string().describe("Its title and description, or the comment"),
  evidence: z.string().nullable().describe("The words that blame the reviewed pull request"),
  paths: z.array(z.string()),
  line: z.int().nullable(),
  state: MissState.describe("Whether the review was silent, or what became of its finding"),
  finding: z.string().nullable().describe("The finding on those lines, such as F3"),
  hiddenBy: HiddenBy.nullable(),
  suspended: z.array(z.string()).describe("What was suspended for hiding it: L3, or suppression"),
  at: Timestamp,
});
export type MissView = z.infer<typeof MissView>;

export const MissFigures = z.object({
  total: z.int(),
  bySource: z.record(MissSource, z.int()),
  merges: z.int().describe("Merged pull requests that were reviewed"),
  per100Merges: z.number().nullable().describe("Null under 20 merges"),
});
export type MissFigures = z.infer<typeof MissFigures>;

const Filters = z.strictObject({
  repo: RepoName.optional(),
  number: PullNumber.optional(),
  source: MissSource.optional(),
  ...pageInput,
});

export const listMisses = endpoint({
  method: "GET",
  path: "/misses",
  summary: "List the faults that got past a review, newest first",
  input: Filters,
  output: z.object({ misses: z.array(MissView), ...pageOutput }),
});

const TrialCase = z.object({
  repo: z.string(),
  number: z.int(),
  commit: z.string().describe("The faulty head"),
  base: z.string().nullable(),
  fix: z.string().nullable(),
  bug: z.string(),
  evidence: z.string().nullable(),
});

export const exportCases = endpoint({
  method: "GET",
  path: "/misses/cases",
  summary: "Export misses as cases for `winnow trial --cases`",
  input: Filters,
  output: z.object({ cases: z.array(TrialCase), ...pageOutput }),
});
