import type { DiffLine, Hunk } from "../../platform/diff/hunks.ts";
import { shorten } from "../../platform/text/lines.ts";
import { numberedRow } from "../prompts/listing.ts";
import type { LineRange } from "./outline.ts";

const MAX_LINE_CHARS = 240;
/** What a row's number and line end add to its text. */
const ROW_CHARS = 7;

/** An unchanged line at the head. */
export interface Row {
  line: number;
  text: string;
}

/** The rows of some ranges, in order and each once, without the lines that are `shown` already. */
export function rowsOf(
  lines: readonly string[],
  ranges: readonly LineRange[],
  shown: ReadonlySet<number> = new Set(),
): Row[] {
  const numbers = new Set<number>();
  for (const { from, to } of ranges) {
    for (let line = Math.max(1, from); line <= Math.min(to, lines.length); line += 1) {
      if (!shown.has(line)) numbers.add(line);
    }
  }
  return [...numbers]
    .sort((a, b) => a - b)
    .map((line) => {
      // A slice would keep its whole file in memory, so this makes a copy.
      const text = Buffer.from(shorten(lines[line - 1] ?? "", MAX_LINE_CHARS)).toString();
      return { line, text };
    });
}

export function listRows(rows: readonly Row[]): string {
  return rows
    .map(({ line, text }, index) => {
      const followsGap = line > (rows[index - 1]?.line ?? line) + 1;
      return (followsGap ? "...\n" : "") + numberedRow(line, text);
    })
    .join("\n");
}

export function charsIn(rows: readonly Row[]): number {
  return rows.reduce((sum, { text }) => sum + text.length + ROW_CHARS, 0);
}

export function around(line: number, reach: number): LineRange {
  return { from: line - reach, to: line + reach };
}

export function linesShownBy(hunks: readonly Hunk[]): Set<number> {
  return new Set(
    hunks.flatMap(({ lines }) =>
      lines.flatMap((each) => (each.kind === "removed" ? [] : each.line)),
    ),
  );
}

/** Sets unchanged rows among the hunks, and joins whatever then touches. */
export function widenHunks(hunks: readonly Hunk[], rows: readonly Row[]): Hunk[] {
  const added = rows.map((row): DiffLine => ({ ...row, kind: "context" }));
  // The sort is stable, so a removed line stays ahead of the line whose number it bears.
  const lines = [...hunks.flatMap((hunk) => hunk.lines), ...added].sort((a, b) => a.line - b.line);
  const widened: Hunk[] = [];
  let [next, growth] = [-1, 0];
  for (const each of lines) {
    if (each.line > next)
      widened.push({ oldStart: each.line - growth, newStart: each.line, lines: [] });
    widened.at(-1)?.lines.push(each);
    next = each.kind === "removed" ? each.line : each.line + 1;
    growth += Number(each.kind === "added") - Number(each.kind === "removed");
  }
  return widened;
}
