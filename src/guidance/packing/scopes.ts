import { codeSpan } from "../../platform/text/markdown.ts";
import { type PathSet, pathSet } from "../../platform/text/path-matcher.ts";
import type { Scope } from "../formats/format.ts";
import { someOf } from "../some-of.ts";

const MAX_PATTERNS_NAMED = 12;

/** Written from the team's patterns, never from the changed paths, which are the author's text. */
export function labelOf({ folder, patterns }: Scope): string {
  const shown = patterns?.filter((pattern) => !/^!.*\*\/$/.test(pattern));
  const files = shown
    ? someOf(
        shown.map((it) => codeSpan(it.replace(/^\/(?=.*\/)/, ""))),
        MAX_PATTERNS_NAMED,
      )
    : "files";
  return folder ? `${files} in ${codeSpan(`${folder}/`)}` : files;
}

/** How many folders deep a scope is. A pattern such as `*.ts` counts as half a folder. */
export function nearnessOf({ folder, patterns }: Scope): number {
  const depths = patterns?.map((pattern) => {
    const fixed = pattern
      .replace(/[*?[{!].*/s, "")
      .split("/")
      .filter(Boolean);
    return /^[/*]+$/.test(pattern) ? 0 : Math.max(0.5, fixed.length);
  });
  return folder.split("/").filter(Boolean).length + Math.max(0, ...(depths ?? []));
}

/** Gives the changed paths that a scope takes in. */
export function scopeMatcher(changedPaths: readonly string[]): (scope: Scope) => string[] {
  const sets = new Map<string, { prefix: string; inside: string[]; set: PathSet }>();
  return ({ folder, patterns }) => {
    let known = sets.get(folder);
    if (!known) {
      const prefix = folder && `${folder}/`;
      const inside = changedPaths.filter((path) => path.startsWith(prefix));
      known = { prefix, inside, set: pathSet(inside.map((path) => path.slice(prefix.length))) };
      sets.set(folder, known);
    }
    const { prefix, inside, set } = known;
    return patterns ? set.matching(patterns).map((path) => prefix + path) : inside;
  };
}
