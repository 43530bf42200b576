import type { RuleSource } from "../contract/finding-content.ts";
import type { Placement } from "./packing/piece.ts";

/** A text that a review was given. Only one from a file has a `source`. */
export interface Citable {
  text: string;
  source: RuleSource | null;
}

/** A model may trim or dress a quotation, but most of it must be there, word for word. */
const LEAST_SHARE = 0.6;
const LEAST_WORDS = 3;
const MAX_QUOTED_WORDS = 200;
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?!\p{sc=Han}|\p{sc=Hiragana}|\p{sc=Katakana})[\p{L}\p{M}\p{N}])+/gu;

export function citablesOf(
  placements: readonly Placement[],
  commit: string,
  budget: number,
): Citable[] {
  return placements.flatMap(({ piece: { text, origin }, kept, repeats }): Citable[] => {
    if (kept === "") return [];
    if (!origin) return [{ text: kept, source: null }];
    const { path, line, written } = origin;
    // Lines are counted in the text as the file has it, not as repeats have shortened it.
    return [
      { text: written ?? (repeats ? text.slice(0, budget) : kept), source: { path, line, commit } },
    ];
  });
}

function wordsOf(text: string): string[] {
  return text.normalize("NFKC").toLowerCase().match(WORD) ?? [];
}

/** The longest run of the quotation's words in a text, and how many lines down it starts. */
function longestRun(quoted: readonly string[], text: string): { length: number; down: number } {
  const words = text
    .split("\n")
    .flatMap((line, down) => wordsOf(line).map((word) => ({ word, down })));
  let best = { length: 0, down: 0 };
  let runs: number[] = [];
  for (const [index, { word }] of words.entries()) {
    const before = runs;
    runs = quoted.map((it, place) => (it === word ? (before[place - 1] ?? 0) + 1 : 0));
    const length = Math.max(...runs);
    if (length > best.length) best = { length, down: words[index - length + 1]?.down ?? 0 };
  }
  return best;
}

/** The file and line of a quoted rule. Null if no file that the review was given says it. */
export function findRule(rule: string, citables: readonly Citable[]): RuleSource | null {
  const quoted = wordsOf(rule).slice(0, MAX_QUOTED_WORDS);
  if (quoted.length === 0) return null;
  const least = Math.min(
    quoted.length,
    Math.max(LEAST_WORDS, Math.ceil(quoted.length * LEAST_SHARE)),
  );
  const [best] = citables
    .map(({ text, source }) => ({ source, ...longestRun(quoted, text) }))
    .filter(({ length }) => length >= least)
    .sort((a, b) => b.length - a.length);
  return best?.source ? { ...best.source, line: best.source.line + best.down } : null;
}

/** Gives each finding that quotes a rule the place of that rule. */
export function withCitations<Found extends { rule: string | null }>(
  findings: readonly Found[],
  { citables = [] }: { citables?: readonly Citable[] },
): (Found & { ruleSource: RuleSource | null })[] {
  return findings.map((found) => ({ ...found, ruleSource: findRule(found.rule ?? "", citables) }));
}
