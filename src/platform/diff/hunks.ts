import { parsePatch, type StructuredPatchHunk } from "diff";

import { cleanText } from "../text/lines.ts";
import { type ChangedFile, changedLines } from "./changed-file.ts";

export interface DiffLine {
  kind: "context" | "added" | "removed";
  /** Without the leading sign or the line end. */
  text: string;
  /** The line's number at the head. A removed line has that of the line that follows it. */
  line: number;
}

export interface Hunk {
  oldStart: number;
  newStart: number;
  lines: DiffLine[];
}

const KIND_BY_SIGN: Record<string, DiffLine["kind"]> = { "+": "added", "-": "removed" };
const SIGN_BY_KIND = { added: "+", removed: "-", context: " " } as const;

export function numberLines({ oldStart, newStart, lines }: StructuredPatchHunk): Hunk {
  const numbered: DiffLine[] = [];
  let line = newStart;
  for (const raw of lines) {
    // "\ No newline at end of file"
    if (raw.startsWith("\\")) continue;
    const kind = KIND_BY_SIGN[raw.charAt(0)] ?? "context";
    numbered.push({ kind, text: raw.slice(1).replace(/^\uFEFF|\r$/g, ""), line });
    if (kind !== "removed") line += 1;
  }
  return { oldStart, newStart, lines: numbered };
}

/** A missing patch has no hunks, and neither has one that GitHub cut short: both are unread. */
export function parseHunks(patch: string | null): Hunk[] {
  if (!patch) return [];
  try {
    return parsePatch(cleanText(patch)).flatMap((file) => file.hunks.map(numberLines));
  } catch {
    return [];
  }
}

/** Null unless the patch holds all of the change. Only the count gives away a cut between hunks. */
export function wholeHunks(file: ChangedFile): Hunk[] | null {
  const hunks = parseHunks(file.patch);
  const changed = hunks.flatMap(({ lines }) => lines).filter(({ kind }) => kind !== "context");
  return hunks.length > 0 && changed.length >= changedLines([file]) ? hunks : null;
}

/** The lines of a hunk that exist at the head. Only these can carry a comment. */
export function headLines(hunk: Hunk): DiffLine[] {
  return hunk.lines.filter((line) => line.kind !== "removed");
}

function formatRange(start: number, length: number): string {
  // In a patch, an empty range names the line before it.
  return `${length === 0 ? start - 1 : start},${length}`;
}

export function formatHunks(hunks: readonly Hunk[]): string {
  return hunks
    .flatMap((hunk) => {
      const oldLength = hunk.lines.filter((line) => line.kind !== "added").length;
      const ranges = `-${formatRange(hunk.oldStart, oldLength)} +${formatRange(hunk.newStart, headLines(hunk).length)}`;
      return [`@@ ${ranges} @@`, ...hunk.lines.map((line) => SIGN_BY_KIND[line.kind] + line.text)];
    })
    .join("\n");
}
