import { patternProblem } from "../platform/text/path-matcher.ts";

/** Splits at commas, except those inside braces or backticks. */
export function splitAtCommas(text: string): string[] {
  const parts: string[] = [];
  let start = 0;
  let depth = 0;
  let inCode = false;
  for (const { 0: mark, index } of text.matchAll(/[`{},，]/g)) {
    if (mark === "`") inCode = !inCode;
    else if (inCode) continue;
    else if (mark === "{") depth += 1;
    else if (mark === "}") depth = Math.max(0, depth - 1);
    else if (depth === 0) {
      parts.push(text.slice(start, index));
      start = index + 1;
    }
  }
  return [...parts, text.slice(start)].map((part) => part.trim()).filter(Boolean);
}

/** What is inside, if the whole text is one code span. */
export function insideBackticks(text: string): string | null {
  return /^`([^`]+)`$/.exec(text)?.[1]?.trim() ?? null;
}

/** Has a star, or braces with a choice in them. */
export function hasWildcard(text: string): boolean {
  return text.includes("*") || /\{[^{},]*,[^{}]*\}/.test(text);
}

/**
 * A pattern that was written outside backticks, less the punctuation around it and the escapes
 * that Markdown formatters add: Prettier saves `docs/**` as `docs/\*\*`.
 */
export function barePattern(text: string): string {
  return text
    .replace(/(?<=[^.])[.:;]$/, "")
    .replace(/^["'“‘](.+)["'”’]$/, "$1")
    .replace(/\\([*_{}])/g, "$1");
}

/** As `patternProblem`, and also a Windows path, which is a valid pattern that matches nothing. */
export function writtenProblem(pattern: string): string | null {
  const hasBackslashes = /\\(?:[\p{L}\p{N}]|\*[*.]|$)/u.test(pattern);
  return hasBackslashes ? "must have / between folders, not \\" : patternProblem(pattern);
}
