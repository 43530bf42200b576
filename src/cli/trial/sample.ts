import { type Case, unblamedCase } from "./cases.ts";
import { diffOf, isSource } from "./changed-code.ts";
import type { Commit, Repository } from "./history.ts";

const ORDINARY = { leastSourceLines: 20, mostLines: 400, mostFiles: 15 };
const EXAMINED_FOR_EACH = 40;

/** Every commit that is a case, a fix or blamed, with those that a blamed merge brought. */
async function involved({ git, accusations }: Repository, cases: Case[]): Promise<Set<string>> {
  const shas = new Set<string>();
  const blamed = accusations.map(({ commit, fix }) => ({ commit, fix, base: commit.parents[0] }));
  for (const { commit, fix, base } of [...blamed, ...cases]) {
    shas.add(commit.sha);
    if (fix) shas.add(fix.sha);
    if (!base || (commit.parents.length === 1 && base === commit.parents[0])) continue;
    const range = await git.line(["rev-list", `${base}..${commit.sha}`, "--"]);
    for (const sha of range.split("\n")) shas.add(sha);
  }
  return shas;
}

/**
 * Changes from the years of the cases come first, since they have had as long to be blamed. Within
 * that the order is by commit id, which is as good as random and the same on every run.
 */
async function candidatesIn(repository: Repository, cases: Case[]): Promise<Commit[]> {
  const excluded = await involved(repository, cases);
  const times = cases.flatMap(({ commit, fix }) => [commit.time, (fix ?? commit).time]);
  const [from, to] = [Math.min(...times), Math.max(...times)];
  const isOutside = ({ time }: Commit): number => Number(time < from || time > to);
  return repository.history
    .filter(({ sha, parents }) => parents.length === 1 && !excluded.has(sha))
    .toSorted((a, b) => isOutside(a) - isOutside(b) || (a.sha < b.sha ? -1 : 1));
}

/** Changes of ordinary size, then smaller ones if the history has too few. */
async function sampleOf(repository: Repository, cases: Case[], count: number): Promise<Commit[]> {
  const ordinary: Commit[] = [];
  const small: Commit[] = [];
  const candidates = await candidatesIn(repository, cases);
  for (const commit of candidates.slice(0, count * EXAMINED_FOR_EACH)) {
    if (ordinary.length === count) break;
    const files = await diffOf(repository.git, commit, 0);
    const linesIn = (some: typeof files): number =>
      some.reduce((sum, { additions, deletions }) => sum + additions + deletions, 0);
    const sourceLines = linesIn(files.filter(isSource));
    if (sourceLines === 0) continue;
    if (files.length > ORDINARY.mostFiles || linesIn(files) > ORDINARY.mostLines) continue;
    (sourceLines < ORDINARY.leastSourceLines ? small : ordinary).push(commit);
  }
  return [...ordinary, ...small];
}

/** Up to `count` changes that nothing blames, taken in turn from the repositories of the cases. */
export async function sampleUnblamed(cases: Case[], count: number): Promise<Case[]> {
  const sampled: { turn: number; sample: Case }[] = [];
  for (const [repository, own] of Map.groupBy(cases, (each) => each.repository)) {
    const repo = own[0]?.repo ?? null;
    for (const [turn, commit] of (await sampleOf(repository, own, count)).entries()) {
      sampled.push({ turn, sample: { ...unblamedCase(repository, commit), repo } });
    }
  }
  return sampled
    .toSorted((a, b) => a.turn - b.turn)
    .slice(0, count)
    .map(({ sample }) => sample);
}
