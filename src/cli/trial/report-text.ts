import { utcDay } from "../../platform/time.ts";
import { indent, oneLine, table } from "../terminal.ts";
import { type Case, shortId } from "./cases.ts";
import type { CaseResult } from "./result.ts";
import {
  caseHeading,
  caseNotes,
  caseRows,
  differences,
  figureRows,
  findingLine,
  headline,
  notesOn,
  type TrialReport,
} from "./wording.ts";

function caseText(result: CaseResult): string {
  const findings = result.review?.findings.map((finding) => findingLine(result, finding)) ?? [];
  const details = [...caseNotes(result), ...findings].map((line) => indent(oneLine(line), "  "));
  return [oneLine(caseHeading(result)), ...details].join("\n");
}

/** The totals come last, where a terminal leaves them in view. */
export function reportAsText(report: TrialReport): string {
  return [
    ...report.cases.map(caseText),
    table(caseRows(report)),
    [table(figureRows(report)), ...differences(report)].join("\n"),
    [headline(report.summary), ...notesOn(report)].map(oneLine).join("\n"),
  ].join("\n\n");
}

export function listAsText(cases: Case[]): string {
  const rows = cases.map(({ commit, fix, evidence }) => [
    shortId(commit.sha),
    fix ? shortId(fix.sha) : "-",
    fix ? utcDay(fix.time) : "-",
    evidence ? `${commit.title} (${evidence})` : commit.title,
  ]);
  return table([["CHANGE", "FIX", "FIXED ON", "TITLE (EVIDENCE)"], ...rows]);
}
