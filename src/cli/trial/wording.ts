import { findingLabel } from "../../contract/finding-content.ts";
import type { Effort } from "../../contract/vocabulary.ts";
import { countOf } from "../../platform/text/lines.ts";
import { formatUsd, toMicros } from "../../spend/money.ts";
import { type LeftOut, shortId } from "./cases.ts";
import type { Comparison } from "./compare.ts";
import type { CaseResult, TrialFinding } from "./result.ts";
import type { Summary } from "./summary.ts";

/** A trial, as `--format json` prints it. The text and the page say it in the words below. */
export interface TrialReport {
  status: "complete" | "partial";
  /** Why the trial as a whole ended early. */
  stopReason: string | null;
  model: string;
  effort: Effort | null;
  skill: string | null;
  /** Reviews and grading, earlier attempts included. */
  costUsd: number;
  summary: Summary;
  comparison: Comparison | null;
  cases: CaseResult[];
  leftOut: LeftOut[];
}

const OUTCOMES = { caught: "caught", missed: "missed", no_bug: "no bug shown" };

function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

function dollars(usd: number): string {
  return formatUsd(toMicros(usd));
}

function decimal(value: number): string {
  return value.toLocaleString("en-US", { maximumFractionDigits: 1 });
}

function ifAny(value: number | null, format: (value: number) => string = decimal): string {
  return value === null ? "-" : format(value);
}

function outcomeOf({ unfinished, grade }: CaseResult): string {
  if (unfinished !== null) return "unfinished";
  return grade ? OUTCOMES[grade.outcome] : "unblamed";
}

export function headline({ caught, bugs, interval }: Summary): string {
  if (!interval) return "No bug was graded.";
  const range = `95% interval ${interval.map(percent).join(" to ")}`;
  return `Caught ${caught} of ${countOf(bugs, "bug")} (${percent(caught / bugs)}, ${range}).`;
}

/** What a reader must know before trusting the figures. */
export function notesOn(report: TrialReport): string[] {
  const { cases, summary, stopReason, leftOut } = report;
  const unfinished = cases.filter((each) => each.unfinished !== null).length;
  const inferred = cases.filter((each) => each.inferred).length;
  return [
    unfinished > 0 &&
      `This trial is partial: ${unfinished} of ${countOf(cases.length, "change")} did not finish, and no figure counts them. Run it again to resume.`,
    stopReason,
    summary.noBug > 0 && `Not scored: ${countOf(summary.noBug, "change")} whose fix shows no bug.`,
    inferred > 0 && `The blame for ${countOf(inferred, "change")} is inferred, and may be wrong.`,
    ...leftOut.map(({ commit, reason }) => `Left out ${shortId(commit)}. ${reason}`),
    `${report.model} reviewed, and the grades are model-labelled. The trial cost ${dollars(report.costUsd)}, grading included.`,
  ].filter((note) => typeof note === "string");
}

const FIGURES: [name: string, figureOf: (summary: Summary) => string][] = [
  ["Bugs caught", ({ caught, bugs }) => `${caught} of ${bugs}`],
  ["Findings for each blamed change", (summary) => ifAny(summary.findingsPerChange.blamed)],
  ["Findings for each unblamed change", (summary) => ifAny(summary.findingsPerChange.unblamed)],
  ["Median calls in a row", ({ median }) => ifAny(median.callsInARow)],
  ["Median calls", ({ median }) => ifAny(median.calls)],
  ["Median tokens", ({ median }) => ifAny(median.tokens)],
  ["Median share read from cache", ({ median }) => ifAny(median.cacheReadShare, percent)],
  ["Median cost of a review", ({ median }) => ifAny(median.costUsd, dollars)],
];

/** The first row is the heading. */
export function figureRows({ summary, comparison }: TrialReport): string[][] {
  const heading = comparison
    ? [`On the ${countOf(comparison.cases, "change")} that both finished`, "Earlier", "Now"]
    : ["Figure", "Value"];
  const columns = comparison ? [comparison.earlier, comparison.now] : [summary];
  return [heading, ...FIGURES.map(([name, figureOf]) => [name, ...columns.map(figureOf)])];
}

export function differences({ comparison }: TrialReport): string[] {
  if (!comparison) return [];
  const named = (commits: string[]): string => commits.map(shortId).join(", ") || "none";
  return [
    `Caught only now: ${named(comparison.gained)}.`,
    `Caught only earlier: ${named(comparison.lost)}.`,
  ];
}

/** The first row is the heading. */
export function caseRows({ cases }: TrialReport): string[][] {
  const heading = ["Findings", "In a row", "Calls", "Tokens", "Cached", "Cost"];
  const rows = cases.map((result) => {
    const { review } = result;
    const figures = review && [
      ...[review.findings.length, review.callsInARow, review.calls, review.tokens].map(decimal),
      percent(review.cacheReadShare),
      dollars(review.costUsd),
    ];
    return [shortId(result.commit), outcomeOf(result), ...(figures ?? heading.map(() => "-"))];
  });
  return [["Change", "Result", ...heading], ...rows];
}

export function caseHeading(result: CaseResult): string {
  return `${shortId(result.commit)} ${outcomeOf(result)}: ${result.title}`;
}

export function caseNotes({ fix, evidence, grade, review, unfinished }: CaseResult): string[] {
  return [
    fix && `Fixed by ${shortId(fix)}${evidence ? ` (${evidence})` : ""}.`,
    grade && `Bug: ${grade.bug}`,
    grade && `Grade: ${grade.reason}`,
    review?.shortfall && `The review was partial. ${review.shortfall}`,
    unfinished,
  ].flatMap((note) => note || []);
}

export function findingLine({ grade }: CaseResult, finding: TrialFinding): string {
  const { number, severity, path, line, title } = finding;
  const mark = grade?.caughtBy.includes(number) ? " (the bug)" : "";
  return `${findingLabel(number)}${mark} ${severity}, ${line === null ? path : `${path}:${line}`}: ${title}`;
}
