import { digest } from "../../platform/text/digest.ts";
import type { ListedCase } from "./case-list.ts";
import { type Commit, findCommit, type Repository } from "./history.ts";
import { inferAccusations } from "./infer.ts";

/** A change to review, and what is known to have been wrong with it. */
export interface Case {
  repository: Repository;
  repo: string | null;
  commit: Commit;
  /** Undefined for a first commit, which cannot be reviewed. */
  base: string | undefined;
  fix: Commit | null;
  bug: string | null;
  evidence: string | null;
  inferred: boolean;
}

export interface LeftOut {
  commit: string;
  reason: string;
}

export interface Selection {
  /** The earliest time of a fix. */
  since: number;
  limit: number;
  infer: boolean;
}

export function isBlamed({ fix, bug }: { fix: unknown; bug: unknown }): boolean {
  return Boolean(fix ?? bug);
}

export function caseId({ base, commit, fix, bug }: Case): string {
  return digest(base ?? "", commit.sha, fix?.sha ?? "", bug ?? "");
}

export function shortId(sha: string): string {
  return sha.slice(0, 9);
}

export function unblamedCase(repository: Repository, commit: Commit): Case {
  const [repo = null] = repository.names;
  const [base] = commit.parents;
  return { repository, repo, commit, base, fix: null, bug: null, evidence: null, inferred: false };
}

async function blamedIn(repository: Repository, selection: Selection): Promise<Case[]> {
  const inferred = selection.infer ? await inferAccusations(repository, selection) : [];
  const positions = new Map(repository.history.map((commit, index) => [commit, index]));
  return [...repository.accusations, ...inferred]
    .filter(({ fix }) => fix.time >= selection.since)
    .toSorted((a, b) => (positions.get(a.fix) ?? 0) - (positions.get(b.fix) ?? 0))
    .map((accusation) => ({ ...unblamedCase(repository, accusation.commit), ...accusation }));
}

/** The changes that a later commit blames, newest fix first. */
export async function casesInHistory(
  repositories: Repository[],
  selection: Selection,
): Promise<Case[]> {
  const cases = (await Promise.all(repositories.map((each) => blamedIn(each, selection)))).flat();
  return cases
    .toSorted((a, b) => (b.fix?.time ?? 0) - (a.fix?.time ?? 0))
    .slice(0, selection.limit);
}

async function locate(repositories: Repository[], listed: ListedCase): Promise<Case | LeftOut> {
  const leftOut = (what: string): LeftOut => ({
    commit: listed.commit,
    reason: `${what} is not here. Fetch it, or name a clone of ${listed.repo ?? "its repository"} with --checkout.`,
  });
  for (const repository of repositories) {
    const commit = await findCommit(repository.git, listed.commit);
    if (!commit) continue;
    const fix = listed.fix ? await findCommit(repository.git, listed.fix) : null;
    if (fix === undefined) return leftOut("Its fix");
    const base = listed.base ? await findCommit(repository.git, listed.base) : null;
    if (base === undefined) return leftOut("Its base");
    return {
      repository,
      repo: listed.repo ?? repository.names[0] ?? null,
      commit,
      base: base?.sha ?? commit.parents[0],
      fix,
      bug: listed.bug || null,
      evidence: listed.evidence ?? null,
      inferred: listed.inferred ?? false,
    };
  }
  return leftOut("The commit");
}

/** The listed cases whose commits are at hand, each once and in the list's order. */
export async function casesInList(
  repositories: Repository[],
  list: ListedCase[],
  { since, limit }: Selection,
): Promise<{ cases: Case[]; leftOut: LeftOut[] }> {
  const cases = new Map<string, Case>();
  const leftOut: LeftOut[] = [];
  for (const listed of list) {
    if (cases.size >= limit) break;
    const found = await locate(repositories, listed);
    if ("reason" in found) leftOut.push(found);
    else if ((found.fix ?? found.commit).time >= since) cases.set(caseId(found), found);
  }
  return { cases: [...cases.values()], leftOut };
}
