import { shorten } from "../../platform/text/lines.ts";
import { outlineOf, textOf } from "../outline.ts";
import {
  barePattern,
  hasWildcard,
  insideBackticks,
  splitAtCommas,
  writtenProblem,
} from "../pattern-list.ts";
import type { Format, HasPath, Loaded, Passage } from "./format.ts";

/** `**Important**` and `**CI/CD**` have stars and no space, yet nobody means them as globs. */
const BOLD_WORD = /^\*{2,3}[^*/]+(?:\/[^*/]+)*\*{2,3}[:!]?$/u;
const FILE_EXTENSION =
  /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kts?|swift|php|cs|[ch](?:pp)?|cc|sql|sh|ps1|s?css|html|vue|svelte|mdx?|txt|json|ya?ml|toml|xml|ini|cfg|conf|lock|mod|gradle|tf|proto|graphql|prisma)$/;
const COMMON_NAME =
  /^(?:\.[\w.-]+|[A-Z][a-z]+file|README|LICENSE|CODEOWNERS|src|lib|docs?|tests?|scripts|migrations|fixtures|vendor|packages|apps)$/;

/** Tells a path from a name in the code, such as `useEffect`, `net/http` or `*sql.DB`. */
function isPath(word: string, hasPath: HasPath): boolean {
  if (/[<>]|\(\)/.test(word)) return false;
  if (/^\*{1,2}\p{L}[\w.]*$/u.test(word)) return FILE_EXTENSION.test(word);
  if (hasWildcard(word) || word.endsWith("/") || word.includes("\\")) return true;
  const names = word.replace(/^!?\.?\//, "").replace(/^!/, "");
  const [first = ""] = names.split("/");
  return hasPath(names) || COMMON_NAME.test(first) || FILE_EXTENSION.test(word);
}

/** `.unwrap`, `mutex.lock` and `Node.js` look like files, but the repository has none of that name. */
function onlyLooksLikeFile(pattern: string, hasPath: HasPath): boolean {
  return /^[\w-]*\.[\w.-]+$/.test(pattern) && !hasPath(pattern);
}

function patternIn(part: string, hasPath: HasPath): string | null {
  const quoted = insideBackticks(hasWildcard(part) ? part.replace(/:$/, "") : part);
  if (/\s/.test(quoted ?? part)) return null;
  if (quoted) return isPath(quoted, hasPath) ? quoted : null;
  const bare = barePattern(part);
  return hasWildcard(bare) && !bare.includes("`") && !BOLD_WORD.test(bare) ? bare : null;
}

/** The patterns of a heading, or why one that seems to be meant as patterns is not. */
function patternsOf(
  title: string,
  hasPath: HasPath,
): { patterns: string[] | null; doubt?: string } {
  const parts = splitAtCommas(title);
  const patterns = parts.flatMap((part) => patternIn(part, hasPath) ?? []);
  if (patterns.length === 0) {
    const isSpacedChoice = parts.length === 1 && /^[^\s{*]*\*[^\s{]*\{[^{}]*\}$/.test(title);
    return { patterns: null, ...(isSpacedChoice && { doubt: "a pattern may hold no spaces" }) };
  }
  if (patterns.every((pattern) => onlyLooksLikeFile(pattern, hasPath))) return { patterns: null };
  const stray = parts.find((part) => patternIn(part, hasPath) === null);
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

export function parseRulesFile(markdown: string, hasPath: HasPath = () => false): Loaded {
  const outline = outlineOf(markdown, 2);
  const passages: Passage[] = [];
  const warnings: string[] = [];
  for (const { title, heading, line, lines } of outline.sections) {
    const { patterns, doubt } = patternsOf(title, hasPath);
    if (doubt) warnings.push(`line ${line}: ${doubt}, so the section always applies.`);
    const text =
      heading && lines.length > 0 ? `${heading}\n${textOf(lines)}` : heading || textOf(lines);
    const last = passages.at(-1);
    if (patterns === null && last?.text && last.scope.patterns === null) last.text += `\n${text}`;
    else passages.push({ text, line, scope: { folder: "", patterns } });
  }
  if (outline.unclosed) {
    const { what, line } = outline.unclosed;
    warnings.push(`line ${line}: this ${what} is never closed, so no heading below it counts.`);
  }
  return { passages, warnings };
}

/** Winnow's own rules file, in which a heading of patterns scopes its section. */
export const winnowRules: Format = {
  kind: "rules_file",
  path: /^\.(?:winnow|codepanel)\/rules\.md$/i,
  firstOf: [".winnow/rules.md", ".codepanel/rules.md"],
  load: ({ text }, hasPath) => parseRulesFile(text, hasPath),
};
