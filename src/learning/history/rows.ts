import type { ExportedRow } from "../../contract/api/history.ts";
import type { Standing } from "../../contract/decision.ts";
import type { HistoryRow } from "../../contract/history.ts";
import { digest } from "../../platform/text/digest.ts";
import { cleanText, shorten } from "../../platform/text/lines.ts";
import { isoTime } from "../../platform/time.ts";
import type { Decision, NewDecision, Subject } from "../decisions/decision.ts";

const LONGEST = { body: 10_000, title: 300, path: 1000 };

/** Another tool's text, cut to what the log keeps. */
export function importedText(
  text: Partial<Record<keyof typeof LONGEST, string>>,
): Partial<Subject> {
  const cut = (field: keyof typeof LONGEST): string =>
    shorten(cleanText(text[field] ?? "").toWellFormed(), LONGEST[field]);
  return { body: cut("body"), title: cut("title"), path: cut("path") };
}

/** A row is known by its content as well as its id, because files number their rows alike. */
export function rowDecision(row: HistoryRow, repositoryId: number, now: number): NewDecision {
  const { id, pr, batch, time, path, line, title, body, severity, category } = row;
  const identity = [repositoryId, pr, id, batch, path, line, title, cleanText(body)];
  return {
    repositoryId,
    pullNumber: pr || null,
    findingId: `imported-${digest(JSON.stringify(identity))}`,
    ...importedText(row),
    line: line || null,
    severity,
    category,
    kind: row.outcome,
    key: "import",
    at: Math.max(0, Math.min(now, time === undefined ? now : Date.parse(time))),
    isImported: true,
  };
}

export function exportedRow(repo: string, decision: Decision, outcome: Standing): ExportedRow {
  const { findingId, id, pullNumber, at, path, line, severity, category, title, body } = decision;
  return {
    id: findingId ?? id,
    repo,
    pr: pullNumber ?? 0,
    time: isoTime(at),
    path: path || undefined,
    line: line ?? undefined,
    severity,
    category,
    title,
    body,
    outcome,
  };
}
