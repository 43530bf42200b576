import { place } from "../anchors.ts";
import { emitPullEvent, emitRepoEvent } from "../events.ts";
import { diffCommits } from "../git/diff.ts";
import { commitsBetween, mergeBaseOf } from "../git/objects.ts";
import { findBranch, getBranch, type Hub, type PullScope } from "../hub.ts";
import type { Pull, Repository } from "../records.ts";
import { refuseUnless } from "../refusal.ts";
import { eventCommitShape } from "../shapes/commits.ts";
import { repoUrls } from "../shapes/repositories.ts";
import { timestamp } from "../store.ts";

const NO_COMMIT = "0".repeat(40);

type Comparison = Pick<Pull, "baseSha" | "headSha" | "mergeBase" | "commits" | "size">;

export async function compareForPull(
  hub: Hub,
  repo: Repository,
  baseSha: string,
  headSha: string,
): Promise<Comparison> {
  const git = hub.git(repo);
  const [mergeBase, commits] = await Promise.all([
    mergeBaseOf(git, baseSha, headSha),
    commitsBetween(git, baseSha, headSha),
  ]);
  refuseUnless(mergeBase, "The base and the head have no history in common.");
  const files = await diffCommits(git, mergeBase, headSha);
  const size = {
    additions: files.reduce((sum, file) => sum + file.additions, 0),
    deletions: files.reduce((sum, file) => sum + file.deletions, 0),
    changedFiles: files.length,
  };
  return { baseSha, headSha, mergeBase, commits: commits.map(({ sha }) => sha), size };
}

/** Moves a pull request and its threads in one step, so that no request sees half of the change. */
export async function realign(
  scope: PullScope,
  to: Pick<Pull, "baseRef" | "headSha">,
  at?: string | number,
): Promise<void> {
  const { hub, repo, pull } = scope;
  const comparison = await compareForPull(hub, repo, getBranch(repo, to.baseRef), to.headSha);
  const moved = { hub, repo, pull: { ...pull, ...comparison } };
  const threads = await Promise.all(
    pull.reviewComments.map(async (comment) => ({
      comment,
      placement: await place(moved, comment),
    })),
  );
  Object.assign(pull, comparison, { baseRef: to.baseRef, updatedAt: timestamp(at) });
  for (const { comment, placement } of threads) Object.assign(comment, placement);
}

export async function moveHead(
  scope: PullScope,
  user: string,
  after: string,
  at?: string | number,
): Promise<void> {
  const before = scope.pull.headSha;
  await realign(scope, { baseRef: scope.pull.baseRef, headSha: after }, at);
  emitPullEvent(scope, user, "synchronize", { before, after });
}

/** Sends `push`, and synchronises the open pull requests that come from this branch. */
export async function moveBranch(
  hub: Hub,
  repo: Repository,
  move: {
    name: string;
    sha: string;
    user: string;
    forced?: boolean;
    at?: string | number | undefined;
  },
): Promise<void> {
  const { name, sha, user } = move;
  const before = findBranch(repo, name);
  const start = before ?? findBranch(repo, "main");
  const { web } = repoUrls(hub, repo);
  const commits = (start ? await commitsBetween(hub.git(repo), start, sha) : []).map((commit) => ({
    ...eventCommitShape(commit),
    distinct: true,
    url: `${web}/commit/${commit.sha}`,
  }));
  repo.branches = [...repo.branches.filter((branch) => branch.name !== name), { name, sha }];
  emitRepoEvent({ hub, repo }, "push", user, {
    ref: `refs/heads/${name}`,
    before: before ?? NO_COMMIT,
    after: sha,
    created: before === undefined,
    deleted: false,
    forced: move.forced ?? false,
    base_ref: null,
    compare: `${web}/compare/${before ?? "main"}...${sha}`,
    commits: commits.slice(-2048),
    head_commit: commits.at(-1) ?? null,
    pusher: { name: user },
  });
  for (const pull of repo.pulls) {
    if (pull.state === "open" && !pull.fork && pull.headRef === name)
      await moveHead({ hub, repo, pull }, user, sha, move.at);
  }
}
