import { splitLines } from "../platform/text/lines.ts";

export interface Location {
  line: number;
  /** Null for a single line. */
  endLine: number | null;
  /** Those lines whole, as the file has them. */
  quote: string;
}

/** Consecutive lines of a file at the head: all of it, or one hunk. */
export interface Excerpt {
  firstLine: number;
  lines: readonly string[];
}

export interface Match extends Location {
  /** False when the quote begins or ends in the middle of a line. */
  whole: boolean;
}

export function withoutSpace(text: string): string {
  return text.replace(/\s+/g, "");
}

/** Knuth-Morris-Pratt: repeated `indexOf` is quadratic on a file of equal lines. */
function* occurrences(text: string, pattern: string): Generator<number> {
  const border = new Int32Array(pattern.length);
  function advance(matched: number, code: number): number {
    let length = matched;
    while (length > 0 && pattern.charCodeAt(length) !== code) length = border[length - 1] ?? 0;
    return pattern.charCodeAt(length) === code ? length + 1 : 0;
  }
  for (let index = 1; index < pattern.length; index += 1) {
    border[index] = advance(border[index - 1] ?? 0, pattern.charCodeAt(index));
  }
  let matched = 0;
  for (let index = 0; index < text.length; index += 1) {
    matched = advance(matched, text.charCodeAt(index));
    if (matched === pattern.length) yield index + 1 - matched;
  }
}

/** Finds the occurrence of a quote nearest to a line, whatever its spacing and line breaks. */
export function matchQuote(
  { firstLine, lines }: Excerpt,
  quote: string,
  nearLine: number | null,
  extent: "whole_lines" | "any",
): Match | null {
  const pattern = withoutSpace(quote);
  if (pattern === "") return null;
  const squeezed = lines.map(withoutSpace);
  const text = squeezed.join("");
  const starts = [0];
  for (const line of squeezed) starts.push((starts.at(-1) ?? 0) + line.length);

  let best: { first: number; last: number; whole: boolean; distance: number } | null = null;
  let first = 0;
  let last = 0;
  for (const start of occurrences(text, pattern)) {
    const end = start + pattern.length;
    while ((starts[first + 1] ?? Infinity) <= start) first += 1;
    while ((starts[last + 1] ?? Infinity) < end) last += 1;
    const whole = starts[first] === start && starts[last + 1] === end;
    const distance = Math.abs(firstLine + first - (nearLine ?? 0));
    if (!whole && extent === "whole_lines") continue;
    if (!best || distance < best.distance) best = { first, last, whole, distance };
  }
  if (!best) return null;
  return {
    line: firstLine + best.first,
    endLine: best.last > best.first ? firstLine + best.last : null,
    quote: lines.slice(best.first, best.last + 1).join("\n"),
    whole: best.whole,
  };
}

/**
 * Where the quoted lines stand in a file, ignoring spacing and line breaks. Only whole lines
 * count: `return n` no longer stands once its line reads `return n + 1`.
 */
export function locateQuote(
  fileText: string,
  quote: string,
  nearLine: number | null,
): Location | null {
  const excerpt = { firstLine: 1, lines: splitLines(fileText) };
  const match = matchQuote(excerpt, quote, nearLine, "whole_lines");
  return match && { line: match.line, endLine: match.endLine, quote: match.quote };
}
