import type { DiffLine, Hunk } from "../../platform/diff/hunks.ts";
import { countOf } from "../../platform/text/lines.ts";
import type { Shown } from "./treatment.ts";

const LONG_LINE_CHARS = 2000;
const ROW_CHARS = 10_000;
const MAX_SHOWN_CHARS = 100_000;
/** What a long line costs, against an ordinary one. */
const CHARS_A_LINE = 200;
/** Base64, hexadecimal or padding: with no bracket, quote or operator, such a run does nothing. */
const FILLER = /((?<![\w+/=-])[\w+/=-]{1000,}|(?<!\s)\s{1000,})/;
const FILLER_KEPT = 80;

const NOTE = "a long line is cut into rows that share its number";

interface Rows {
  texts: string[];
  cut: Shown["cut"];
}

export function isLong({ text }: DiffLine): boolean {
  return text.length > LONG_LINE_CHARS;
}

function cutRow(count: number, what: string): string {
  return `[cut: ${countOf(count, "character")} ${what}]`;
}

function withoutFiller(text: string): string {
  return text
    .split(FILLER)
    .map((piece, index) => {
      if (index % 2 === 0) return piece;
      const cut = cutRow(piece.length - 2 * FILLER_KEPT, "of encoded data or padding");
      return [piece.slice(0, FILLER_KEPT), cut, piece.slice(-FILLER_KEPT)].join("\n");
    })
    .join("\n");
}

/** A changed line loses its filler first, since code that was cut must not pass as reviewed. */
function rowsOf({ kind, text }: DiffLine): Rows {
  const isChanged = kind !== "context";
  const bare = isChanged ? withoutFiller(text) : text;
  const kept = bare.slice(0, isChanged ? MAX_SHOWN_CHARS : LONG_LINE_CHARS).toWellFormed();
  const texts = kept.match(new RegExp(`[^\\n]{1,${ROW_CHARS}}`, "gu")) ?? [];
  if (kept.length === bare.length) return { texts, cut: bare === text ? undefined : "filler" };
  return {
    texts: [...texts, cutRow(bare.length - kept.length, "at the end of this line")],
    cut: isChanged ? "code" : "filler",
  };
}

export function cutLongLines(hunks: readonly Hunk[], notes: readonly string[] = []): Shown {
  const cuts = new Set<Shown["cut"]>();
  const shown = hunks.map((hunk) => ({
    ...hunk,
    lines: hunk.lines.flatMap((line) => {
      if (!isLong(line)) return line;
      const { texts, cut } = rowsOf(line);
      cuts.add(cut);
      return texts.map((text) => ({ ...line, text }));
    }),
  }));
  const cut = (["code", "filler"] as const).find((each) => cuts.has(each));
  return { hunks: shown, notes: cuts.size > 0 ? [...notes, NOTE] : [...notes], cut };
}

/** The changed lines, for the size limit and the estimate. A long one counts as several. */
export function linesToRead(hunks: readonly Hunk[], kind: "added" | "removed"): number {
  return hunks
    .flatMap(({ lines }) => lines.filter((line) => line.kind === kind))
    .reduce(
      (sum, line) => sum + (isLong(line) ? Math.ceil(line.text.length / CHARS_A_LINE) : 1),
      0,
    );
}
