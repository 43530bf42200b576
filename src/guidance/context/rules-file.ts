import { shorten } from "../../platform/text/lines.ts";
import type { PathSet } from "../../platform/text/path-matcher.ts";
import { outlineOf, type Section, textOf } from "../outline.ts";
import {
  barePattern,
  hasWildcard,
  insideBackticks,
  splitAtCommas,
  writtenProblem,
} from "../pattern-list.ts";

export interface RulesSection {
  /** Null when the section always applies. */
  patterns: string[] | null;
  /** With its heading. */
  text: string;
}

/** `**Important**` and `**CI/CD**` have stars and no space, yet nobody means them as globs. */
const BOLD_WORD = /^\*{2,3}[^*/]+(?:\/[^*/]+)*\*{2,3}[:!]?$/u;

function patternIn(part: string): string | null {
  const quoted = insideBackticks(hasWildcard(part) ? part.replace(/:$/, "") : part);
  if (/\s/.test(quoted ?? part)) return null;
  if (quoted) return quoted;
  const bare = barePattern(part);
  return hasWildcard(bare) && !bare.includes("`") && !BOLD_WORD.test(bare) ? bare : null;
}

/** The patterns of a heading, or why one that seems to be meant as patterns is not. */
function scopeOf({ title }: Section): { patterns: string[] | null; doubt?: string } {
  const parts = splitAtCommas(title);
  const patterns = parts.flatMap((part) => patternIn(part) ?? []);
  if (patterns.length === 0) {
    const isSpacedChoice = parts.length === 1 && /^[^\s{*]*\*[^\s{]*\{[^{}]*\}$/.test(title);
    return { patterns: null, ...(isSpacedChoice && { doubt: "a pattern may hold no spaces" }) };
  }
  const stray = parts.find((part) => patternIn(part) === null);
  if (stray) return { patterns: null, doubt: `"${shorten(stray, 60)}" is not a pattern` };
  for (const pattern of patterns) {
    const problem = writtenProblem(pattern);
    if (problem) return { patterns: null, doubt: `"${shorten(pattern, 60)}" ${problem}` };
  }
  if (patterns.every((pattern) => pattern.startsWith("!"))) {
    return { patterns: null, doubt: "a pattern with ! only narrows another, such as *" };
  }
  return { patterns };
}

export function parseRulesFile(markdown: string): { sections: RulesSection[]; warnings: string[] } {
  const outline = outlineOf(markdown, 2);
  const sections: RulesSection[] = [];
  const warnings: string[] = [];
  for (const section of outline.sections) {
    const { patterns, doubt } = scopeOf(section);
    if (doubt) warnings.push(`line ${section.line}: ${doubt}, so the section always applies.`);
    const text = `${section.heading}\n${textOf(section.lines)}`.trim();
    if (text) sections.push({ patterns, text });
  }
  if (outline.unclosed) {
    const { what, line } = outline.unclosed;
    warnings.push(`line ${line}: this ${what} is never closed, so no heading below it counts.`);
  }
  return { sections, warnings };
}

/** The rules that apply to a change. It stops looking once it has more than `enough` characters. */
export function rulesInScope(
  sections: readonly RulesSection[],
  changed: PathSet,
  enough: number,
): string {
  let rules = "";
  for (const { patterns, text } of sections) {
    if (rules.length > enough) break;
    if (patterns === null || changed.hasMatch(patterns)) rules += rules ? `\n\n${text}` : text;
  }
  return rules;
}
