import { z } from "zod";

import { LearningKind, LearningStatus, TrialRecord } from "./learning.ts";
import { Category, Severity } from "./vocabulary.ts";

/** No review is from before 1973 or after 5138, so the two units cannot be confused. */
const FIRST_EPOCH_MILLISECONDS = 1e11;
const LAST_EPOCH_MILLISECONDS = 1e14;

function anyCase<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema>> {
  return z.preprocess(
    (value) => (typeof value === "string" ? value.trim().toLowerCase() : value),
    schema,
  );
}

/** Other tools write `null` or an empty string for what they do not know. */
function optional<Schema extends z.ZodType>(
  schema: Schema,
): z.ZodOptional<z.ZodType<z.output<Schema> | undefined>> {
  return z
    .preprocess((value) => (value === null || value === "" ? undefined : value), schema.optional())
    .optional();
}

const Label = z.union([z.string(), z.number()], "expected a string or a number");

const WholeNumber = z.preprocess(
  (value) => (typeof value === "string" && /^\d+$/u.test(value) ? Number(value) : value),
  z.int().nonnegative(),
);

const IsoTime = z
  .string()
  // SQL exports put a space before the time, and write an offset as `+00`, `+0000` or ` UTC`.
  .transform((time) =>
    time
      .trim()
      .replace(" ", "T")
      .replace(/ UTC$/u, "Z")
      .replace(/(T[\d:.]+) ?([+-]\d\d):?(\d\d)?$/u, (_, clock, hours, minutes = "00") => {
        return `${clock}${hours}:${minutes}`;
      }),
  )
  .pipe(
    z.union([
      z.iso.datetime({ offset: true }),
      z.iso.date(),
      z.iso.datetime({ local: true }).transform((time) => `${time}Z`),
    ]),
  );

const EpochTime = z
  .number()
  .min(0)
  .max(LAST_EPOCH_MILLISECONDS)
  .transform((time) => (time < FIRST_EPOCH_MILLISECONDS ? time * 1000 : time));

const Time = z
  .union([IsoTime, EpochTime], "expected an ISO 8601 time or an epoch number")
  .transform((time) => new Date(time).toISOString());

/** One line of a history file: a finding and what the team did with it. */
export const HistoryRow = z.object({
  repo: z.string().min(1),
  pr: WholeNumber,
  body: z.string(),
  outcome: anyCase(z.enum(["kept", "edited", "dropped"])),
  id: optional(Label),
  batch: optional(Label),
  time: optional(Time),
  path: optional(z.string()),
  line: optional(WholeNumber),
  severity: optional(anyCase(Severity)).transform((severity) => severity ?? "medium"),
  category: optional(
    anyCase(z.string().transform((name) => Category.safeParse(name).data ?? "other")),
  ),
  title: optional(z.string()),
  reason: optional(anyCase(z.string())),
  note: optional(z.string()),
});
export type HistoryRow = z.infer<typeof HistoryRow>;

const Tally = z.object({ total: z.int(), hidden: z.int() });

/** Edited findings count as kept. */
export const ReplayTotals = z.object({ dropped: Tally, kept: Tally });
export type ReplayTotals = z.infer<typeof ReplayTotals>;

export const ReplayedRow = z.object({ id: Label, hidden: z.boolean() });
export type ReplayedRow = z.infer<typeof ReplayedRow>;

/** `dropped` and `kept` count what the learnings hid. */
const ReplayScore = ReplayTotals.extend({
  from: z.int().describe("The first row that is scored, from 1"),
  audits: z.int().describe("Findings that a learning covered, and that were shown all the same"),
  filter: ReplayTotals.describe("What the word filter hid of the same rows"),
});
export type ReplayScore = z.infer<typeof ReplayScore>;

const ReplayedLearning = z.object({
  id: z.string(),
  repo: z.string(),
  status: LearningStatus,
  reason: z.string().nullable().describe("Why it was retired"),
  kind: LearningKind,
  scope: z.string().nullable(),
  text: z.string(),
  sources: z.int().describe("The rejections that it was written from"),
  record: TrialRecord.nullable(),
  hid: z.object({ dropped: z.int(), kept: z.int() }),
});

export const LearningReplay = ReplayScore.extend({
  decisions: z.int(),
  every: z.int().describe("The new rejections with a reason between two distillations"),
  distillations: z.int(),
  shortfall: z.string().nullable().describe("Why it ended before the last row"),
  secondHalf: ReplayScore,
  learnings: z.array(ReplayedLearning),
});
export type LearningReplay = z.infer<typeof LearningReplay>;
