import type { FindingContent } from "../../contract/finding-content.ts";
import { splitLines } from "../../platform/text/lines.ts";
import { codeBlock } from "../../platform/text/markdown.ts";
import type { Excerpt, Match } from "../locate.ts";
import { withoutNumbering } from "../prompts/listing.ts";

/** How many neighbouring lines a suggestion is checked for having copied. */
const NEIGHBOURS = 3;
const ELISION = /^(?:\/\/|#|\/\*)\s?(?:\.{3}|…)/;

function isCode(line: string): boolean {
  return line.trim() !== "";
}

function indentOf(line: string): string {
  return line.slice(0, line.length - line.trimStart().length);
}

/** A bare `}` is told from another only by its indentation. */
function sameLine(a: string | undefined, b: string | undefined): boolean {
  if (a === undefined || b === undefined) return false;
  return /[\p{L}\p{N}]/u.test(a) ? a.trim() === b.trim() : a.trimEnd() === b.trimEnd();
}

/** Whether `lines` begin with the last few lines of `before`. */
function beginsWithEndOf(lines: readonly string[], before: readonly string[]): boolean {
  return before.some((_, from) =>
    before.slice(from).every((line, index) => sameLine(line, lines[index])),
  );
}

function repeatsNeighbour(proposed: string[], quoted: string[], neighbours: string[]): boolean {
  const nearest = neighbours.filter(isCode).slice(-NEIGHBOURS);
  return beginsWithEndOf(proposed, nearest) && !beginsWithEndOf(quoted, nearest);
}

function keepsIndentation(proposed: string[], quoted: string[]): boolean {
  const margin = quoted.map(indentOf).reduce((a, b) => (b.length < a.length ? b : a));
  return (
    indentOf(proposed[0] ?? "") === indentOf(quoted[0] ?? "") &&
    proposed.every((line) => line.startsWith(margin))
  );
}

/** Braces left open. A replacement that changes this breaks the block around it. */
function openBraces(lines: readonly string[]): number {
  const text = lines.join("");
  return text.split("{").length - text.split("}").length;
}

function elides(lines: readonly string[]): boolean {
  return lines.some((line) => ELISION.test(line.trim()));
}

function appliesCleanly(suggestion: string, match: Match, excerpt: Excerpt): boolean {
  const proposed = suggestion.split("\n").filter(isCode);
  const quoted = match.quote.split("\n").filter(isCode);
  const before = excerpt.lines.slice(0, match.line - excerpt.firstLine);
  const after = excerpt.lines.slice((match.endLine ?? match.line) - excerpt.firstLine + 1);
  return (
    match.whole &&
    keepsIndentation(proposed, quoted) &&
    openBraces(proposed) === openBraces(quoted) &&
    (!elides(proposed) || elides(quoted)) &&
    !repeatsNeighbour(proposed, quoted, before) &&
    !repeatsNeighbour(proposed.toReversed(), quoted.toReversed(), after.toReversed())
  );
}

function unwrapped(suggestion: string, quote: string): string {
  const lines = splitLines(withoutNumbering(suggestion));
  const isFenced = lines.length > 2 && lines[0]?.startsWith("```") && lines.at(-1) === "```";
  return (isFenced && !quote.startsWith("```") ? lines.slice(1, -1) : lines).join("\n");
}

function extraLines({ line, endLine }: Pick<FindingContent, "line" | "endLine">): number {
  return line === null || endLine === null ? 0 : endLine - line;
}

/** Keeps the idea and takes away the button that would commit it. */
export function suggestionAsProse(finding: FindingContent): FindingContent {
  if (finding.suggestion === null) return finding;
  const sketch = codeBlock(unwrapped(finding.suggestion, finding.quote));
  return { ...finding, suggestion: null, body: `${finding.body}\n\nIn outline:\n\n${sketch}` };
}

/** `claimed` is the finding as the model gave it; `match` is where its quote really is. */
export function checkSuggestion(
  claimed: FindingContent,
  match: Match,
  excerpt: Excerpt,
): FindingContent {
  const finding = { ...claimed, line: match.line, endLine: match.endLine, quote: match.quote };
  if (claimed.suggestion === null) return finding;
  const suggestion = unwrapped(claimed.suggestion, match.quote);
  if (suggestion === match.quote) return { ...finding, suggestion: null };
  // A range that differs from its quote leaves it open which of them the suggestion replaces.
  const rangeAgrees = claimed.endLine === null || extraLines(claimed) === extraLines(match);
  return rangeAgrees && appliesCleanly(suggestion, match, excerpt)
    ? { ...finding, suggestion }
    : suggestionAsProse(finding);
}
