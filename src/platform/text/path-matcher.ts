import { expand } from "brace-expansion";
import ignore from "ignore";

// `ignore` compiles a pattern to a regular expression, which backtracks once for each wildcard.
// These limits keep that work small whatever the path.
const MAX_PATTERN_CHARS = 500;
const MAX_ALTERNATIVES = 64;
const MAX_GLOBSTARS = 3;
const MAX_STARS_IN_NAME = 4;
const MAX_FOLDERS = 64;

export type PathMatcher = (path: string) => boolean;

/** macOS writes accents decomposed, and editors write them composed. */
function composed(text: string): string {
  return text.normalize("NFC");
}

function alternativesOf(pattern: string): string[] {
  const anchored = composed(pattern).replace(/^(!?)\.\//, "$1/");
  return anchored.includes("{") ? expand(anchored, { max: MAX_ALTERNATIVES + 1 }) : [anchored];
}

function starsIn(name: string): number {
  return name.match(/\*+/g)?.length ?? 0;
}

/** Spares most patterns an expansion: a comma at most doubles the alternatives, and none adds a star. */
function isPlainlyWithinLimits(pattern: string): boolean {
  const most = 2 ** (pattern.split(",").length - 1);
  return most <= MAX_ALTERNATIVES && starsIn(pattern) <= MAX_GLOBSTARS && !pattern.includes("..");
}

/** Why a pattern cannot be used, as the end of a sentence about it. Null if it can. */
export function patternProblem(pattern: string): string | null {
  if (pattern.trim() === "") return "is blank";
  if (pattern.length > MAX_PATTERN_CHARS) return `is over ${MAX_PATTERN_CHARS} characters`;
  if (/[\r\n]/.test(pattern)) return "spans lines";
  if (isPlainlyWithinLimits(pattern)) return null;
  const alternatives = alternativesOf(pattern);
  if (alternatives.length > MAX_ALTERNATIVES) return `has over ${MAX_ALTERNATIVES} alternatives`;
  for (const names of alternatives.map((alternative) => alternative.split("/"))) {
    if (names.filter((name) => /^\*{2,}$/.test(name)).length > MAX_GLOBSTARS) {
      return `has ** more than ${MAX_GLOBSTARS} times`;
    }
    if (names.some((name) => starsIn(name) > MAX_STARS_IN_NAME)) {
      return `has * more than ${MAX_STARS_IN_NAME} times in one name`;
    }
  }
  return null;
}

function comparable(path: string): string {
  const names = composed(path)
    .split("/")
    .filter((name) => name !== "" && name !== ".");
  if (names.length > MAX_FOLDERS + 1) names.splice(MAX_FOLDERS, names.length - MAX_FOLDERS - 1);
  return names.join("/");
}

function usableAlternatives(patterns: readonly string[]): string[] {
  return patterns.filter((pattern) => patternProblem(pattern) === null).flatMap(alternativesOf);
}

function compile(alternatives: string[], ignorecase: boolean = false): PathMatcher {
  const rules = ignore({ ignorecase, allowRelativePaths: true }).add(alternatives);
  return (path) => path !== "" && rules.ignores(path);
}

/** Matches as the lines of a `.gitignore` do, plus braces. A pattern with a problem matches nothing. */
export function pathMatcher(
  patterns: readonly string[],
  { ignoreCase = false }: { ignoreCase?: boolean } = {},
): PathMatcher {
  const matches = compile(usableAlternatives(patterns), ignoreCase);
  return (path) => matches(comparable(path));
}

/** Runs of plain text that every match contains, with a slash where a name must begin or end. */
function literalsOf(pattern: string): string[] {
  return composed(pattern)
    .replace(/[[{\\].*/s, "*")
    .split("/")
    .filter((name) => name !== "" && name !== ".")
    .flatMap((name) => `/${name}/`.split(/[*?\s]+/))
    .filter((literal) => literal !== "/");
}

export interface PathSet {
  matching(patterns: readonly string[]): string[];
  hasMatch(patterns: readonly string[]): boolean;
}

/**
 * For trying many patterns on one list of paths. A substring search rules out most patterns
 * before they are compiled, which is what takes the time.
 */
export function pathSet(paths: readonly string[]): PathSet {
  const entries = paths.map((path) => ({ path, key: `/${comparable(path)}/` }));
  const names = `${[...new Set(entries.flatMap(({ key }) => key.split("/")))].join("/")}/`;
  const answers = new Map<string, boolean>();

  function* matches(patterns: readonly string[]): Generator<string> {
    const possible = patterns
      .filter((pattern) => !pattern.startsWith("!"))
      .map(literalsOf)
      .filter((literals) => literals.every((literal) => names.includes(literal)));
    if (possible.length === 0) return;
    let matcher: PathMatcher | undefined;
    for (const { path, key } of entries) {
      if (!possible.some((literals) => literals.every((text) => key.includes(text)))) continue;
      matcher ??= compile(usableAlternatives(patterns));
      if (matcher(key.slice(1, -1))) yield path;
    }
  }

  return {
    matching: (patterns) => [...matches(patterns)],
    hasMatch(patterns) {
      const question = patterns.join("\n");
      const answer = answers.get(question) ?? !matches(patterns).next().done;
      answers.set(question, answer);
      return answer;
    },
  };
}
