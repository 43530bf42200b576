import { MAX_PATH_CHECKS, MAX_PROFILE_PATHS, type Profile } from "../../contract/guidance.ts";
import { collapseSpace, shorten } from "../../platform/text/lines.ts";
import { pathSet, patternProblem } from "../../platform/text/path-matcher.ts";

export interface DroppedGlob {
  glob: string;
  reason: string;
}

const MAX_SUMMARY_CHARS = 1500;
const MAX_SENTENCE_CHARS = 300;
const MAX_LABEL_CHARS = 60;
const MAX_LIST_ITEMS = 20;

function line(text: string, length: number): string {
  return shorten(collapseSpace(text.toWellFormed()), length);
}

function lines(texts: readonly string[], limit: number): string[] {
  return texts
    .map((text) => line(text, MAX_SENTENCE_CHARS))
    .filter(Boolean)
    .slice(0, limit);
}

/** Says what is wrong with a glob in this tree, or null. */
export function globChecker(paths: readonly string[]): (glob: string) => string | null {
  const tree = pathSet(paths);
  return (glob) => {
    const problem = glob.includes("`") ? "holds a backtick" : patternProblem(glob);
    if (problem) return problem;
    const matches = tree.matching([glob]).length;
    if (matches === 0) return "matches no file";
    return matches * 2 > paths.length ? "matches over half of the files" : null;
  };
}

/** Makes a model's draft fit the tree and the limits. */
export function validateProfile(
  draft: Profile,
  paths: readonly string[],
): { profile: Profile; dropped: DroppedGlob[] } {
  const problemOf = globChecker(paths);
  const dropped: DroppedGlob[] = [];

  function usable<Entry extends { glob: string }>(entries: readonly Entry[]): Entry[] {
    const kept: Entry[] = [];
    for (const entry of entries) {
      const glob = entry.glob.trim();
      let reason = problemOf(glob);
      if (kept.some((other) => other.glob === glob)) reason = "is listed twice";
      if (kept.length >= MAX_PROFILE_PATHS) reason ??= `is past the limit of ${MAX_PROFILE_PATHS}`;
      if (reason) dropped.push({ glob, reason });
      else kept.push({ ...entry, glob });
    }
    return kept;
  }

  const profile: Profile = {
    summary: line(draft.summary, MAX_SUMMARY_CHARS),
    critical_paths: usable(draft.critical_paths).map(({ glob, why, checks }) => ({
      glob,
      why: line(why, MAX_SENTENCE_CHARS),
      checks: lines(checks, MAX_PATH_CHECKS),
    })),
    risk_paths: usable(draft.risk_paths).map(({ label, glob }) => ({
      label: line(label, MAX_LABEL_CHARS) || "Risk",
      glob,
    })),
    review_rules: lines(draft.review_rules, MAX_LIST_ITEMS),
    do_not_flag: lines(draft.do_not_flag, MAX_LIST_ITEMS),
  };
  return { profile, dropped };
}
