import type { Outline } from "./outline.ts";

// What can be told from the look of a line, in any language. It outlines the files that have no
// grammar, and picks out the few files of a repository that are worth parsing.

export const MAX_CODE_LINE_CHARS = 300;
const MAX_BLOCK_LINES = 2000;

const WORD = /[A-Za-z_$][\w$]*/g;
const AFTER_FUNCTION_KEYWORD =
  /(?:\b(?:defp?|function\*?|fn|func|fun|sub|proc|macro_rules!)\s+(?:\w+[.:])?|^func \([^)]*\) )$/;
const AFTER_TYPE_KEYWORD =
  /^\s*(?:\w+(?:\(\w+\))? )*(?:class|struct|enum|interface|trait|type|module|object)\s+$/;
const AFTER_VALUE_KEYWORD = /^(?:(?:\w+(?:\(\w+\))? )*(?:const|let|var|val|static)|#\s*define)\s+$/;
const BEFORE_FUNCTION_VALUE = /^\s*[=:]\s*(?:async\s*)?(?:function\b|\([^()]*\)[^=()]*=>|\w+\s*=>)/;
const MODIFIERS_AND_TYPE = /^[\w\s*&:<>,[\]?]*$/;
const STATEMENT =
  /\b(?:return|await|new|else|if|elif|elsif|unless|for|foreach|while|switch|match|catch|throw|raise|yield|assert|with|using|in|not|and|or|case|when|defer|go)\b/;
const COMMENT = /^\s*(?:\/\/|\/\*|\*(?:\s|\/|$)|#(?:\s|$)|--\s)/;
const CONTINUES_HEADER = /^\s*(?:\{|\).*[{:]\s*$)/;
/** A clause, a label or a preprocessor line, which may stand further left than its block. */
const INNER_MARK = /^\s*(?:rescue|ensure)\b|^(?!else|try|finally|except)\w+:$|^#\s*(?:if|el|endif)/;
const CLOSER = /^\s*(?:[})\]]|end\b)/;

export function isComment(line: string): boolean {
  return COMMENT.test(line);
}

/** A header with no keyword, as in C or Java: `static int total(Cart cart) {`. */
function isBareHeader(before: string, name: string, after: string): boolean {
  if (!/^(?:<[^()]*>)?\s?\(/.test(after) || /;\s*$|=>|\bfunction\b/.test(after)) return false;
  if (!MODIFIERS_AND_TYPE.test(before) || STATEMENT.test(before + name)) return false;
  if (/[^:]:\s*$|,\s*$/.test(before)) return false;
  return before === "" || before.trim() !== "" || /\{\s*$/.test(after);
}

/** What the name that stands between `before` and `after` seems to be defined as, if anything. */
export function definedAs(
  before: string,
  name: string,
  after: string,
): "function" | "other" | null {
  if (AFTER_FUNCTION_KEYWORD.test(before) || BEFORE_FUNCTION_VALUE.test(after)) return "function";
  if (AFTER_TYPE_KEYWORD.test(before) && !/^\s*[*&]|^ \w+[;,)]/.test(after)) return "other";
  if (AFTER_VALUE_KEYWORD.test(before) && /^(?:\s*[=:]|\(|\s+\d)/.test(after)) return "other";
  if (/^\t?$/.test(before) && /^\s*(?::[^=]+)?=(?!=)/.test(after)) return "other";
  return isBareHeader(before, name, after) ? "function" : null;
}

export function definitionOn(line: string): { name: string; isFunction: boolean } | null {
  if (line.length > MAX_CODE_LINE_CHARS || isComment(line)) return null;
  for (const { 0: name, index } of line.matchAll(WORD)) {
    if (name === "self" || name === "func") continue;
    const kind = definedAs(line.slice(0, index), name, line.slice(index + name.length));
    if (kind) return { name, isFunction: kind === "function" };
  }
  return null;
}

export function namesCalledOn(line: string): string[] {
  if (line.length > MAX_CODE_LINE_CHARS || isComment(line)) return [];
  return Array.from(line.matchAll(/\b[A-Za-z_]\w*(?=[!?]?\()/g), ([name]) => name).filter(
    (name) => !STATEMENT.test(name),
  );
}

function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

/** The last line of the block that the line at `index` opens, counted from 1. */
export function endOfBlock(lines: readonly string[], index: number): number {
  const indent = indentOf(lines[index] ?? "");
  let last = index;
  for (let at = index + 1; at < Math.min(lines.length, index + MAX_BLOCK_LINES); at += 1) {
    const line = lines[at] ?? "";
    if (line.trim() === "") continue;
    const isInside = indentOf(line) > indent || CONTINUES_HEADER.test(line);
    if (!isInside && !INNER_MARK.test(line)) {
      return (indentOf(line) === indent && CLOSER.test(line) ? at : last) + 1;
    }
    last = at;
  }
  return last + 1;
}

export function outlineByIndentation(lines: readonly string[]): Outline {
  const outline: Outline = { definitions: [], calls: [] };
  for (const [index, line] of lines.entries()) {
    const defined = definitionOn(line);
    if (defined)
      outline.definitions.push({ ...defined, from: index + 1, to: endOfBlock(lines, index) });
    for (const name of namesCalledOn(line)) {
      if (name !== defined?.name) outline.calls.push({ name, line: index + 1 });
    }
  }
  return outline;
}
