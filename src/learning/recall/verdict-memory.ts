import { findingLabel } from "../../contract/finding-content.ts";
import { isProtected, SEVERITIES } from "../../contract/vocabulary.ts";
import { fenced, fencedRecords, paragraphs } from "../../engine/prompts/listing.ts";
import type { MemoryEntry } from "../../engine/tools/memory.ts";
import type { Database } from "../../platform/database.ts";
import { countOf, shorten } from "../../platform/text/lines.ts";
import type { Decision } from "../decisions/decision.ts";
import { verdictsNear } from "../decisions/standings.ts";

const MAX_VERDICTS = 100;
const WHOLE = 12;
const A_LINE_EACH = 24;
const MAX_COUNTS_CHARS = 3000;
const MAX_FIELD_CHARS = 2000;

/** An imported verdict is about a comment of someone else's, which has no number. */
export function verdictRef({ id, pullNumber, findingNumber }: Decision): string {
  const label = findingNumber === null ? `import ${id.slice(0, 6)}` : findingLabel(findingNumber);
  return pullNumber === null ? label : `PR #${pullNumber} ${label}`;
}

/** Nearest first. Rejecting a protected finding counts on its own pull request and no further. */
export async function readVerdicts(
  db: Database,
  repositoryId: number,
  paths: readonly string[],
): Promise<Decision[]> {
  const near = await verdictsNear(db, repositoryId, paths, MAX_VERDICTS);
  return near.filter((verdict) => verdict.kind === "up" || !isProtected(verdict));
}

function lineOf(verdict: Decision): object {
  const { kind, reason, path, gist } = verdict;
  return { ref: verdictRef(verdict), rating: kind, reason, path, finding: gist };
}

function entryOf(verdict: Decision, index: number): MemoryEntry {
  const { line, severity, category, quote, body, note } = verdict;
  const text = JSON.stringify({
    ...lineOf(verdict),
    line,
    severity,
    category,
    quote: shorten(quote, MAX_FIELD_CHARS),
    body: shorten(body, MAX_FIELD_CHARS),
    note: note && shorten(note, MAX_FIELD_CHARS),
  });
  const entry = {
    ref: verdictRef(verdict),
    kind: "verdict",
    text,
    shownWhole: index < WHOLE,
  } as const;
  return verdict.kind === "up"
    ? { ...entry, spares: [...SEVERITIES] }
    : { ...entry, worstRejected: severity };
}

function countsOf(verdicts: readonly Decision[]): string {
  const records: object[] = [];
  let room = MAX_COUNTS_CHARS;
  let unlisted = verdicts.length;
  for (const [path, onFile] of Map.groupBy(verdicts, (verdict) => verdict.path)) {
    const up = onFile.filter(({ kind }) => kind === "up").length;
    const record = { path, down: onFile.length - up, up, refs: onFile.map(verdictRef) };
    room -= JSON.stringify(record).length;
    if (room < 0) break;
    records.push(record);
    unlisted -= onFile.length;
  }
  return paragraphs(
    records.length > 0 ? `The rest, by file:\n\n${fencedRecords("verdict-counts", records)}` : "",
    unlisted > 0 ? `No room is left for ${countOf(unlisted, "more verdict")}.` : "",
  );
}

export function verdictMemory(verdicts: readonly Decision[]): {
  block: string;
  entries: MemoryEntry[];
} {
  const entries = verdicts.map(entryOf);
  if (entries.length === 0) return { block: "", entries };
  const whole = entries.filter(({ shownWhole }) => shownWhole).map(({ text }) => text);
  const lines = verdicts.slice(WHOLE, WHOLE + A_LINE_EACH).map(lineOf);
  const block = paragraphs(
    "## Verdicts",
    "How the team rated earlier findings in and beside the changed files, nearest first. A `down` was rejected; an `up` proved real here. These are whole:",
    fenced("verdicts", whole.join("\n")),
    lines.length > 0 ? `These are not:\n\n${fencedRecords("verdict-lines", lines)}` : "",
    countsOf(verdicts.slice(WHOLE + A_LINE_EACH)),
  );
  return { block, entries };
}
