import { structuredPatch } from "diff";

import type { ChangeSource, TreeEntry } from "../../platform/code/change-source.ts";
import { decodeText, isBinary } from "../../platform/code/file-content.ts";
import { type DiffLine, type Hunk, numberLines } from "../../platform/diff/hunks.ts";
import { splitLines } from "../../platform/text/lines.ts";
import { kindOfBytes } from "./content.ts";
import { cutLongLines, isLong } from "./long-lines.ts";
import { NOTEBOOK_NOTE, notebookRows, type Row } from "./notebook.ts";
import type { Handling } from "./treatment.ts";

const MAX_FILE_BYTES = 2_000_000;
/** Most of a notebook's bytes are pictures among its outputs. */
const MAX_NOTEBOOK_BYTES = 10_000_000;
const MAX_DIFF_CHARS = 100_000;
const MAX_CHARS_WITH_LONG_LINES = 300_000;
/** The time to compare two texts grows with the square of this. */
const MAX_EDITS = 3000;
const CONTEXT_LINES = 3;
export const OPENING_BYTES = 8000;

/** An absent side is empty. */
interface Sides {
  path: string;
  before: TreeEntry | undefined;
  after: TreeEntry | undefined;
  asNotebook: boolean;
}

function plainRows(text: string): Row[] {
  return splitLines(text).map((row, index) => ({ text: row, line: index + 1 }));
}

function joined(rows: readonly Row[]): string {
  return rows.map(({ text }) => `${text}\n`).join("");
}

function compare(before: readonly Row[], after: readonly Row[]): Hunk[] | undefined {
  if (before.length === 0 || after.length === 0) {
    const lines = [
      ...before.map(({ text }) => ({ kind: "removed" as const, text, line: 1 })),
      ...after.map((row) => ({ kind: "added" as const, ...row })),
    ];
    return lines.length > 0 ? [{ oldStart: 1, newStart: 1, lines }] : [];
  }
  const options = { context: CONTEXT_LINES, maxEditLength: MAX_EDITS };
  const inFile = (row: number): number => (after[row - 1] ?? after.at(-1))?.line ?? 1;
  return structuredPatch("", "", joined(before), joined(after), "", "", options)
    ?.hunks.map(numberLines)
    .map((hunk) => ({
      ...hunk,
      newStart: inFile(hunk.newStart),
      lines: hunk.lines.map((line) => ({ ...line, line: inFile(line.line) })),
    }));
}

function charsIn(lines: readonly DiffLine[]): number {
  return lines.reduce((sum, { text }) => sum + text.length + 1, 0);
}

function fits(hunks: readonly Hunk[]): boolean {
  const ordinary = hunks.flatMap(({ lines }) => lines.filter((line) => !isLong(line)));
  if (charsIn(ordinary) > MAX_DIFF_CHARS) return false;
  const shown = cutLongLines(hunks).hunks?.flatMap(({ lines }) => lines);
  return charsIn(shown ?? []) <= MAX_CHARS_WITH_LONG_LINES;
}

export function diffTexts(before: string, after: string, asNotebook: boolean): Handling {
  const cellsOf = (text: string): Row[] | null => (text === "" ? [] : notebookRows(text));
  const cells = asNotebook ? cellsOf(after) : null;
  const hunks = cells
    ? compare(cellsOf(before) ?? [], cells)
    : compare(plainRows(before), plainRows(after));
  if (!hunks || !fits(hunks)) return { unread: "too_large" };
  return { hunks, notes: cells ? [NOTEBOOK_NOTE] : [] };
}

/** Makes the diff that GitHub did not give, or gave in a form that nobody can read. */
export async function rebuildDiff(sides: Sides, source: ChangeSource): Promise<Handling> {
  const maxBytes = sides.asNotebook ? MAX_NOTEBOOK_BYTES : MAX_FILE_BYTES;
  const read = async (entry: TreeEntry | undefined): Promise<Uint8Array | null> =>
    entry ? source.readBlob(entry.id, maxBytes + 1) : new Uint8Array();
  const [before, after] = await Promise.all([read(sides.before), read(sides.after)]);
  if (!before || !after) return { unread: "no_patch" };

  const kind = kindOfBytes(sides.path, (sides.after ? after : before).subarray(0, OPENING_BYTES));
  if (kind !== "text") return kind === "binary" ? { skipped: kind } : { unread: kind };
  if (Math.max(before.length, after.length) > maxBytes) return { unread: "too_large" };
  // A file that becomes text, as when it is saved as UTF-8 at last, is all new to its reader.
  return diffTexts(isBinary(before) ? "" : decodeText(before), decodeText(after), sides.asNotebook);
}
