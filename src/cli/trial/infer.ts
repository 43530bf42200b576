import type { FileDiff } from "../../platform/diff/git-diff.ts";
import { countOf } from "../../platform/text/lines.ts";
import type { Git } from "../checkout/git.ts";
import { diffOf, isSource } from "./changed-code.ts";
import type { Accusation, Commit, Repository } from "./history.ts";

/** `git blame` can take a second for each file of a long history. */
const MAX_FIXES_EXAMINED = 200;
/** A larger fix is partly a rewrite, and most of its lines were not at fault. */
const MAX_CHANGED_LINES = 40;
const FIX = /\b(?:(?:hot|bug)?fix(?:e[sd])?|bug|regression|crash)\b/i;
const COSMETIC =
  /\b(?:typos?|spelling|lint\w*|format(?:ting)?|comments?|docs?|warnings?|clippy)\b/i;

/** For each line that the fix replaced or removed, the commit that last wrote it. */
async function writersOf(git: Git, fix: Commit, file: FileDiff): Promise<string[]> {
  const ranges = [...file.hunks.matchAll(/^@@ -(\d+)(?:,(\d+))? /gm)]
    .filter(([, , count]) => count !== "0")
    .map(([, start, count = "1"]) => `-L${start},+${count}`);
  if (ranges.length === 0) return [];
  const flags = ["--porcelain", "-w", "--no-textconv", "--no-ignore-revs-file", ...ranges];
  const path = file.previousPath ?? file.path;
  const output = await git.line(["blame", ...flags, `${fix.sha}^`, "--", path]);
  return output.match(/^[\da-f]{40,64}(?= \d)/gm) ?? [];
}

async function likeliestCause(
  { git, history }: Repository,
  fix: Commit,
): Promise<Accusation | undefined> {
  const files = (await diffOf(git, fix, 0)).filter(isSource);
  if (files.reduce((sum, { deletions }) => sum + deletions, 0) > MAX_CHANGED_LINES)
    return undefined;
  const writers = (await Promise.all(files.map((file) => writersOf(git, fix, file)))).flat();
  const [lines = []] = [...Map.groupBy(writers, (sha) => sha).values()].toSorted(
    (a, b) => b.length - a.length,
  );
  const commit = history.find(({ sha }) => sha === lines[0]);
  // A first commit, or the edge of a shallow clone, is credited with all that came before it.
  if (!commit || commit.parents.length === 0) return undefined;
  const evidence = `inferred by git blame: it wrote ${lines.length} of the ${countOf(writers.length, "line")} that the fix changed`;
  return { commit, fix, evidence, inferred: true };
}

/** Guesses, newest first, for the recent fixes whose messages blame nothing. */
export async function inferAccusations(
  repository: Repository,
  { since, limit }: { since: number; limit: number },
): Promise<Accusation[]> {
  const explained = new Set(repository.accusations.map(({ fix }) => fix));
  const blamed = new Set(repository.accusations.map(({ commit }) => commit));
  const fixes = repository.history
    .filter((fix) => fix.time >= since && fix.parents.length === 1 && !explained.has(fix))
    .filter(({ title }) => FIX.test(title) && !COSMETIC.test(title))
    .slice(0, MAX_FIXES_EXAMINED);
  const inferred: Accusation[] = [];
  for (const fix of fixes) {
    if (inferred.length >= limit) break;
    const accusation = await likeliestCause(repository, fix);
    if (!accusation || blamed.has(accusation.commit)) continue;
    blamed.add(accusation.commit);
    inferred.push(accusation);
  }
  return inferred;
}
