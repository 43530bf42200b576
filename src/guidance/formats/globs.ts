// Each tool has its own dialect of globs. These turn them into the patterns of Winnow's one matcher.

import { shorten } from "../../platform/text/lines.ts";
import { writtenProblem } from "../pattern-list.ts";
import type { Scope } from "./format.ts";

/** `@(ts|tsx)` is `{ts,tsx}`. */
function withBraces(glob: string): string {
  return glob
    .trim()
    .replace(/([@+?]?)\(([^()|]+(?:\|[^()|]+)+)\)/g, (_, mark: string, choices: string) => {
      return `{${choices.replaceAll("|", ",")}${mark === "?" ? "," : ""}}`;
    })
    .replace(/\{([^{}]*)\}/g, (group, choices: string) =>
      choices.includes(",") ? group.replace(/, +/g, ",") : choices,
    );
}

/** Why a glob cannot be used, as the start of a warning. Null if it can. */
export function globProblem(glob: string): string | null {
  const problem = glob.includes("!(") ? "uses !( ), which is not supported" : writtenProblem(glob);
  return problem && `"${shorten(glob, 80)}" ${problem}`;
}

/** As minimatch reads them: from the root, so that `*.md` matches no file in a folder. */
export function rootedPatterns(globs: readonly string[]): string[] {
  const rooted = globs.map((glob) => withBraces(glob).replace(/^(!?)(?:\.?\/)?/, "$1/"));
  // In a .gitignore `src/*` takes in the folders below it too, unless a later line spares them.
  const isFlat = (pattern: string): boolean => /^\/(?:.*\/)?\*$/.test(pattern);
  return [
    ...rooted.filter(isFlat).flatMap((pattern) => [pattern, `!${pattern}/`]),
    ...rooted.filter((pattern) => !isFlat(pattern)),
  ];
}

/** As Cursor reads them: a glob without a slash matches at any depth. */
export function loosePatterns(globs: readonly string[]): string[] {
  return globs.map(withBraces);
}

/** As Python's fnmatch reads one: from the root, with a `*` that crosses folders. */
export function fnmatchPattern(glob: string): string {
  return `/${glob.trim().replace(/^\.?\//, "")}`
    .replace(/\*+/g, "*")
    .replace(/(?<=\/)\*(?=\/|$)/g, "**")
    .replace(/(?<=\/)\*(?=[^*])/g, "**/*");
}

/** A scope that cannot be read becomes the whole folder: a rule too many does less harm than one lost. */
export function scopeOf(
  folder: string,
  globs: readonly string[],
  line: number,
  patternsOf: (globs: readonly string[]) => string[] = rootedPatterns,
): { scope: Scope; warnings: string[] } {
  const problems = globs.flatMap((glob) => globProblem(glob) ?? []);
  const warnings = problems.map((problem) => `line ${line}: ${problem}, so this always applies.`);
  const isEverything = globs.every((glob) => /^\*\*(?:\/\*)?$/.test(glob));
  if (problems.length > 0 || isEverything) {
    return { scope: { folder, patterns: null }, warnings };
  }
  // In a nested folder people write a glob from that folder, or from the repository's root.
  const relative = globs.map((glob) =>
    folder && glob.startsWith(`${folder}/`) ? glob.slice(folder.length) : glob,
  );
  const all = relative.every((glob) => glob.startsWith("!")) ? ["**", ...relative] : relative;
  return { scope: { folder, patterns: patternsOf(all) }, warnings };
}
