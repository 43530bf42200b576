import { z } from "zod";

import { endpoint, pageInput, pageOutput, PullNumber, RepoName, Timestamp } from "../endpoint.ts";
import { MAX_RULE_CHARS } from "../guidance.ts";
import { Account, Severity } from "../vocabulary.ts";
import { Backtest, DecidedFindingView } from "./backtest.ts";
import { RevisionNumber } from "./revisions.ts";
import { SkillTargetName } from "./skills.ts";

export const ClusterOutcome = z.enum(["dropped", "edited"]);
export type ClusterOutcome = z.infer<typeof ClusterOutcome>;

export const Direction = z
  .enum(["avoid", "check"])
  .describe("avoid: don't raise it again. check: always check it");
export type Direction = z.infer<typeof Direction>;

const RuleText = z.string().trim().min(1).max(MAX_RULE_CHARS);

export const DraftState = z.object({
  draft: z.object({ text: z.string(), reason: z.string() }).nullable(),
  draftFailure: z.string().nullable().describe("Why the latest attempt gave no draft"),
  drafting: z.boolean().describe("A call is under way. Ask again shortly"),
});
export type DraftState = z.infer<typeof DraftState>;

export const Destination = z.object({
  target: z.string().describe("The skill that the rule would go to: team or repo:owner/name"),
  skillName: z.string().describe("The same in words"),
  warning: z.string().nullable().describe("Show it before the rule is added"),
  notReached: z
    .array(z.string())
    .describe("Repositories of its evidence that run their own skill, and so do not get it"),
});
export type Destination = z.infer<typeof Destination>;

const missingKey = z
  .string()
  .nullable()
  .describe("Why you cannot draft, and where to connect a key. Null if you can");

export const Cluster = z.object({
  signature: z.string(),
  outcome: ClusterOutcome,
  status: z.enum(["rolling", "promoted"]),
  gist: z.string().describe("That of its most typical finding"),
  severity: Severity,
  folder: z.string().describe("The first two folders. Empty at the root"),
  evidence: z.string().describe("Dropped 3 times on 2 pull requests in acme/shop."),
  count: z.int(),
  pullRequests: z.int(),
  findings: z.array(DecidedFindingView).describe("Newest first"),
  rule: z.string().nullable().describe("The team rule that covers it, promoted or hand-written"),
  suggested: z.boolean().describe("It is among the open suggestions"),
  dismissed: z.object({ by: Account, at: Timestamp, note: z.string().nullable() }).nullable(),
});
export type Cluster = z.infer<typeof Cluster>;

export const Suggestion = z.object({
  ...Cluster.shape,
  ...DraftState.shape,
  ...Destination.shape,
  backtest: Backtest.describe("Of the draft, or without one of the gist in its folder"),
});
export type Suggestion = z.infer<typeof Suggestion>;

export const listSuggestions = endpoint({
  method: "GET",
  path: "/suggestions",
  summary: "List suggested rules, best supported first. Calls no model",
  input: z.strictObject({
    repo: RepoName.optional().describe("Only those with evidence from here"),
    status: z.enum(["open", "dismissed"]).default("open"),
    ...pageInput,
  }),
  output: z.object({
    suggestions: z.array(Suggestion),
    open: z.int(),
    dismissed: z.int(),
    minFindings: z.int(),
    minPullRequests: z.int(),
    missingKey,
    ...pageOutput,
  }),
});

export const listClusters = endpoint({
  method: "GET",
  path: "/suggestions/clusters",
  summary: "List repeated complaints, each a rolling preference or promoted",
  input: z.strictObject({
    repo: RepoName.optional().describe("Only those with evidence from here"),
    ...pageInput,
  }),
  output: z.object({ clusters: z.array(Cluster), ...pageOutput }),
});

const signature = z.string().trim().min(1).max(100);

const drafting = {
  text: RuleText.optional().describe("Your own wording, for the model to start from"),
  redraft: z.boolean().default(false).describe("Call the model although a result is cached"),
};

const adding = {
  target: SkillTargetName.optional().describe("The target that was shown. Any other now gets 409"),
  acknowledged: z
    .boolean()
    .default(true)
    .describe("Whether the person accepts the warning. If one applies, false gets 409"),
};

export const PromotedRule = z.object({
  rule: z.string().describe("As tidied"),
  added: z.boolean().describe("False if the skill had it already"),
  revision: RevisionNumber.nullable(),
  ...Destination.shape,
});
export type PromotedRule = z.infer<typeof PromotedRule>;

export const draftSuggestion = endpoint({
  method: "POST",
  path: "/suggestions/draft",
  summary: "Draft a suggestion's rule with one model call, or return the cached result",
  input: z.strictObject({ signature, ...drafting }),
  output: Suggestion,
});

export const acceptSuggestion = endpoint({
  method: "POST",
  path: "/suggestions/accept",
  summary: "Add a suggestion's rule to its skill",
  input: z.strictObject({
    signature,
    text: RuleText.optional().describe("Default: the draft"),
    ...adding,
  }),
  output: PromotedRule,
});

const noted = z.strictObject({
  signature,
  text: z.string().trim().max(MAX_RULE_CHARS).optional().describe("A note on why"),
});

export const dismissSuggestion = endpoint({
  method: "POST",
  path: "/suggestions/dismiss",
  summary: "Stop suggesting a complaint, however it grows",
  input: noted,
  output: Suggestion,
});

export const restoreSuggestion = endpoint({
  method: "POST",
  path: "/suggestions/restore",
  summary: "Undo a dismissal",
  input: noted,
  output: Suggestion,
});

export const listPromotions = endpoint({
  method: "GET",
  path: "/suggestions/promoted",
  summary: "List and count the accepted and taught rules that are still in their skill",
  input: z.strictObject({
    repo: RepoName.optional().describe("Only those with evidence from here"),
    ...pageInput,
  }),
  output: z.object({
    count: z.int(),
    rules: z.array(
      z.object({
        id: z.string(),
        rule: z.string(),
        source: z.enum(["suggestion", "teach"]),
        target: z.string(),
        findings: z.int().describe("How many findings its revision cites"),
        by: Account,
        at: Timestamp,
      }),
    ),
    ...pageOutput,
  }),
});

const taught = {
  repo: RepoName,
  number: PullNumber,
  finding: z
    .string()
    .trim()
    .regex(/^F[1-9]\d{0,8}$/i, "must be a label such as F3"),
  direction: Direction,
};

export const getTeaching = endpoint({
  method: "GET",
  path: "/teach",
  summary: "Tell for each finding of a pull request whether it is a rule, and where one would go",
  input: z.strictObject({ repo: RepoName, number: PullNumber }),
  output: Destination.extend({
    missingKey,
    findings: z.array(
      z.object({
        id: z.string(),
        label: z.string(),
        rule: z.string().nullable().describe("Set if its complaint is already a rule"),
        directions: z.array(Direction).describe("A protected finding cannot be avoided"),
      }),
    ),
  }),
});

export const draftTeaching = endpoint({
  method: "POST",
  path: "/teach/draft",
  summary: "Draft a rule from one finding with one model call, or return the cached result",
  input: z.strictObject({ ...taught, ...drafting }),
  output: z.object({ ...DraftState.shape, ...Destination.shape, backtest: Backtest }),
});

export const teach = endpoint({
  method: "POST",
  path: "/teach",
  summary: "Add a rule from one finding",
  input: z.strictObject({
    ...taught,
    text: RuleText.optional().describe("Default: the draft"),
    ...adding,
  }),
  output: PromotedRule,
});
