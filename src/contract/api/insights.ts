import { z } from "zod";

import { Authority, DecisionKind, DecisionSource } from "../decision.ts";
import { endpoint, pageInput, pageOutput, RepoName, Timestamp } from "../endpoint.ts";
import { Category, Severity } from "../vocabulary.ts";
import { MissFigures } from "./misses.ts";

export const FEWEST_FOR_A_RATE = 20;
export const TRAILING_DAYS = 7;

const Rate = z
  .number()
  .nullable()
  .describe(`From 0 to 1. Null when it rests on fewer than ${FEWEST_FOR_A_RATE}`);

export const Figures = z.object({
  kept: z.int(),
  edited: z.int(),
  dropped: z.int(),
  dryDecisions: z.int().describe("Made under DRY_RUN. They are in no other figure"),
  keepRate: Rate,
  verbatimRate: Rate,
  posted: z.int().describe("Posted findings: fixAccept + noise + open"),
  fixAccept: z.int(),
  noise: z.int(),
  open: z.int(),
  fixAcceptRate: Rate,
  noiseRate: Rate,
  openRate: Rate,
  findingsFixed: z.int().describe("Those of fixAccept whose code was fixed, not only rated up"),
  incomplete: z.boolean().describe("Imported history is counted, and it may have gaps"),
});
export type Figures = z.infer<typeof Figures>;

const Overall = Figures.extend({
  windowDays: z.int().nullable().describe("Null for all time"),
  spentUsd: z.number().describe("All model spend on these repositories in the window"),
  costPerFixedUsd: z.number().nullable().describe("Null until a finding is fixed"),
});
export type Overall = z.infer<typeof Overall>;

const TrailingRates = Figures.pick({
  keepRate: true,
  verbatimRate: true,
  fixAcceptRate: true,
  noiseRate: true,
  openRate: true,
}).describe(`Over the ${TRAILING_DAYS} days that end with this one: one day seldom makes a rate`);

export const FilterState = z.object({
  hidingIn: z
    .array(z.string())
    .describe("Repositories in whose latest review it had earned the right to hide"),
  hidden: z.int(),
  auditsDecided: z.int(),
  auditsKept: z.int(),
  falseSuppressionRate: Rate,
});
export type FilterState = z.infer<typeof FilterState>;

export const Insights = Overall.extend({
  bySkill: z.array(Figures.extend({ skill: z.string(), label: z.string() })),
  byRepository: z.array(Figures.extend({ repo: z.string() })),
  byCriticalPath: z.array(Figures.extend({ repo: z.string(), criticalPath: z.string() })),
  byDay: z
    .array(Figures.extend({ day: z.iso.date(), trailing: TrailingRates }))
    .describe("Every UTC day of the window, oldest first. For all time, the last 90"),
  noiseRemoved: z
    .int()
    .describe("Findings that a learning, a verdict, a suppression or the filter hid"),
  misses: MissFigures.describe("What got past reviews in the same window"),
  promotedRules: z.int().describe("Of all time"),
  filter: FilterState.describe("The preference filter, over all time"),
});
export type Insights = z.infer<typeof Insights>;

export const DecisionView = z.object({
  id: z.string(),
  source: DecisionSource,
  kind: DecisionKind,
  at: Timestamp,
  repo: z.string(),
  number: z.int().nullable(),
  url: z.string().nullable().describe("The pull request"),
  findingId: z.string().nullable(),
  label: z.string().nullable().describe("F3"),
  gist: z.string(),
  path: z.string(),
  line: z.int().nullable(),
  severity: Severity,
  category: Category,
  skill: z.string().nullable(),
  by: z.string().nullable().describe("A login"),
  authority: Authority,
  reason: z.string().nullable(),
  note: z.string().nullable(),
  editedBody: z.string().nullable(),
  dry: z.boolean().describe("Made under DRY_RUN: it teaches, but is in no rate"),
  imported: z.boolean(),
});
export type DecisionView = z.infer<typeof DecisionView>;

const ReportInput = z.strictObject({
  repo: RepoName.optional(),
  windowDays: z
    .int()
    .min(1)
    .max(366)
    .optional()
    .describe("So many UTC days, ending with today. Left out, all time"),
});

export const getInsights = endpoint({
  method: "GET",
  path: "/insights",
  summary: "Read the rates: overall, and by skill, repository, critical path and day",
  input: ReportInput,
  output: Insights,
});

export const getAddressRate = endpoint({
  method: "GET",
  path: "/analytics/address-rate",
  summary: "Read what became of posted findings, and the cost of a fixed one",
  input: ReportInput,
  output: Overall,
});

export const listDecisions = endpoint({
  method: "GET",
  path: "/decisions",
  summary: "List decisions, newest first",
  input: z.strictObject({
    repo: RepoName.optional(),
    source: DecisionSource.exclude(["post"]).optional(),
    ...pageInput,
  }),
  output: z.object({ decisions: z.array(DecisionView), ...pageOutput }),
});
