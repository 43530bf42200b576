import { type Blame, readBlame } from "../../learning/misses/blame.ts";
import { SECOND } from "../../platform/time.ts";
import { type Git, openObjects } from "../checkout/git.ts";
import { commitOf, isShallow, remoteNames } from "../checkout/refs.ts";
import { tell } from "../terminal.ts";

export interface Commit {
  sha: string;
  parents: string[];
  time: number;
  title: string;
  message: string;
}

/** A commit that holds an earlier one responsible, and the words with which it does. */
export interface Accusation {
  commit: Commit;
  fix: Commit;
  evidence: string;
  inferred?: true;
}

export interface Repository {
  git: Git;
  /** `owner/name` for each remote. */
  names: string[];
  /** Newest first, and never a parent before its child. */
  history: Commit[];
  /** Newest fix first. */
  accusations: Accusation[];
}

const LOG = ["log", "-z", "--no-show-signature", "--encoding=UTF-8", "--format=%H %ct %P%n%B"];
const SHORTEST_ID = 6;
/** As GitHub titles a merge, and a squash. */
const PULL_NUMBER = /^Merge pull request #(\d+)|\(#(\d+)\)$/;

function parseCommit(record: string): Commit {
  const [header = "", ...lines] = record.split("\n");
  const [sha = "", seconds, ...parents] = header.trim().split(" ");
  const title = lines[0]?.trim() ?? "";
  return { sha, parents, time: Number(seconds) * SECOND, title, message: lines.join("\n").trim() };
}

export async function findCommit(git: Git, name: string): Promise<Commit | undefined> {
  const sha = await commitOf(git, name);
  return sha ? (await git.fields([...LOG, "-1", sha, "--"])).map(parseCommit)[0] : undefined;
}

function pullNumberOf({ title }: Commit): number | undefined {
  const [, merged, squashed] = PULL_NUMBER.exec(title) ?? [];
  return Number(merged ?? squashed) || undefined;
}

/** Oldest first, so that a message can blame only what came before it. */
function accusationsIn(history: Commit[], names: string[]): Accusation[] {
  const byPrefix = new Map<string, Commit[]>();
  const byPull = new Map<number, Commit>();
  const ownNames = names.map((name) => name.toLowerCase());

  function blamedCommit(blame: Blame): Commit | undefined {
    if (blame.kind === "pull") {
      const isElsewhere = blame.repo !== null && names.length > 0 && !ownNames.includes(blame.repo);
      return isElsewhere ? undefined : byPull.get(blame.number);
    }
    const sharingPrefix = byPrefix.get(blame.id.slice(0, SHORTEST_ID)) ?? [];
    const matches = sharingPrefix.filter(({ sha }) => sha.startsWith(blame.id));
    return matches.length === 1 ? matches[0] : undefined;
  }

  // A change is one case, with the first fix that blamed it.
  const found = new Map<Commit, Accusation>();
  for (const fix of history.toReversed()) {
    for (const blame of readBlame(fix.message)) {
      const commit = blamedCommit(blame);
      if (commit && !found.has(commit))
        found.set(commit, { commit, fix, evidence: blame.evidence });
    }
    const prefix = fix.sha.slice(0, SHORTEST_ID);
    byPrefix.set(prefix, [...(byPrefix.get(prefix) ?? []), fix]);
    const number = pullNumberOf(fix);
    if (number) byPull.set(number, fix);
  }
  return [...found.values()].toReversed();
}

export async function openRepository(folder: string): Promise<Repository> {
  const git = await openObjects(folder);
  if (await isShallow(git))
    tell(`${folder} is a shallow clone. For its whole history, run: git fetch --unshallow`);
  // A bare repository's HEAD may name a branch that was never pushed to it.
  const tip = (await commitOf(git, "HEAD")) ?? "--branches";
  const history = (await git.fields([...LOG, "--date-order", tip, "--"])).map(parseCommit);
  const names = await remoteNames(git);
  return { git, names, history, accusations: accusationsIn(history, names) };
}
