import type { ExportedRow } from "../../contract/api/history.ts";
import type { Standing } from "../../contract/decision.ts";
import type { HistoryRow } from "../../contract/history.ts";
import { MAX_NOTE_LENGTH, REASONS } from "../../contract/verdict.ts";
import { digest } from "../../platform/text/digest.ts";
import { cleanText, shorten } from "../../platform/text/lines.ts";
import { isoTime } from "../../platform/time.ts";
import type { Decision, Subject } from "../decisions/decision.ts";
import type { ImportedDecision } from "./known.ts";

const LONGEST = { body: 10_000, title: 300, path: 1000, note: MAX_NOTE_LENGTH };

/** Another tool's text, cut to what the log keeps. */
export function importedText(
  text: Partial<Record<"body" | "title" | "path", string>>,
): Partial<Subject> {
  const cut = (field: keyof typeof text): string =>
    shorten(cleanText(text[field] ?? "").toWellFormed(), LONGEST[field]);
  return { body: cut("body"), title: cut("title"), path: cut("path") };
}

/** A reason that Winnow does not have is kept as the note's first words. */
function whyOf({ reason, note }: HistoryRow): Pick<Decision, "reason" | "note"> {
  const known = [...REASONS.down, ...REASONS.up].find((each) => each === reason) ?? null;
  const words = cleanText([known ? "" : reason, note].filter(Boolean).join(": ")).trim();
  return { reason: known, note: shorten(words.toWellFormed(), LONGEST.note) || null };
}

/**
 * A row is known by its content as well as its id, because files number their rows alike. Without
 * an id, its time and outcome tell it from another with the same words.
 */
export function rowDecision(row: HistoryRow, repositoryId: number, now: number): ImportedDecision {
  const { id, pr, batch, time, path, line, title, body, severity, category, outcome } = row;
  const content = [repositoryId, pr, id, batch, path, line, title, cleanText(body)];
  const idOf = (identity: unknown[]): string => `imported-${digest(JSON.stringify(identity))}`;
  const at = Math.max(0, Math.min(now, time === undefined ? now : Date.parse(time)));
  return {
    repositoryId,
    pullNumber: pr || null,
    findingId: idOf(id === undefined ? [...content, time, outcome] : content),
    exportedAs: id?.toString(),
    byContent: { findingId: idOf(content), at: at < now ? at : null },
    ...importedText(row),
    ...whyOf(row),
    line: line || null,
    severity,
    category,
    kind: outcome,
    key: "import",
    at,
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
    reason: (outcome === "dropped" && decision.reason) || undefined,
    note: (outcome === "dropped" && decision.note) || undefined,
  };
}
