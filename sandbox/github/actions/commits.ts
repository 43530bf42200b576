import { emitPullEvent } from "../events.ts";
import { copyCommits } from "../git/local-repository.ts";
import { readCommit } from "../git/objects.ts";
import { mergeTrees, rebase, writeCommit } from "../git/write.ts";
import {
  canWrite,
  findBranch,
  findRepo,
  fullName,
  getAccount,
  getBranch,
  getPull,
  getRepo,
  nextNumber,
  type Hub,
  type PullScope,
} from "../hub.ts";
import type { Pull, Repository } from "../records.ts";
import { found, refuseUnless } from "../refusal.ts";
import { signatureOf } from "../shapes/commits.ts";
import { nextId, timestamp } from "../store.ts";
import { compareForPull, moveBranch, moveHead } from "./branches.ts";
import type { Input, PullHead } from "./inputs.ts";
import { changesFiles, draftRepo, publishRepo } from "./repositories.ts";

type NewPull = Pick<
  Input<"openPull">,
  "user" | "at" | "body" | "draft" | "labels" | "base" | "branch" | "fork"
> & { title: string };

function headOf({ repo, pull }: PullScope): PullHead {
  return { repo: fullName(repo), number: pull.number, headSha: pull.headSha };
}

async function addPull(
  hub: Hub,
  repo: Repository,
  headSha: string,
  input: NewPull,
): Promise<PullHead> {
  const { user, title, draft, labels, base } = input;
  const number = nextNumber(repo);
  const headRef = input.branch ?? `change-${number}`;
  const forked = input.fork ?? !canWrite(repo, getAccount(hub, user));
  refuseUnless(forked || !findBranch(repo, headRef), `The branch ${headRef} exists already.`);
  const comparison = await compareForPull(hub, repo, getBranch(repo, base), headSha);
  refuseUnless(comparison.commits.length > 0, "The head has no commit that the base lacks.");
  if (!forked) await moveBranch(hub, repo, { name: headRef, sha: headSha, user });
  const pull: Pull = {
    ...comparison,
    id: nextId(hub.state),
    number,
    user,
    title,
    body: input.body ?? null,
    state: "open",
    draft,
    labels,
    baseRef: base,
    headRef,
    fork: forked ? { id: nextId(hub.state), deleted: forked === "deleted" } : null,
    merge: null,
    reviews: [],
    reviewComments: [],
    issueComments: [],
    createdAt: timestamp(input.at),
    updatedAt: timestamp(input.at),
    closedAt: null,
  };
  repo.pulls.push(pull);
  emitPullEvent({ hub, repo, pull }, user, "opened");
  return headOf({ hub, repo, pull });
}

export async function openPull(hub: Hub, input: Input<"openPull">): Promise<PullHead> {
  const repo = getRepo(hub, input.repo);
  const { files, renames, title = `Change ${nextNumber(repo)}`, message = title } = input;
  const author = signatureOf(getAccount(hub, input.user), input.at);
  const parents = [getBranch(repo, input.base)];
  const headSha = await writeCommit(hub.git(repo), { parents, author, message, files, renames });
  return addPull(hub, repo, headSha, { ...input, title });
}

export async function openLocalPull(hub: Hub, input: Input<"openLocalPull">): Promise<PullHead> {
  const known = findRepo(hub, input.repo);
  const repo = known ?? draftRepo(hub, input);
  const { base, head } = await copyCommits(hub.git(repo), input);
  if (known)
    await moveBranch(hub, repo, { name: "main", sha: base, user: input.user, forced: true });
  else publishRepo(hub, repo, base);
  const [subject] = found(await readCommit(hub.git(repo), head)).message.split("\n");
  return addPull(hub, repo, head, {
    ...input,
    base: "main",
    title: input.title ?? (subject || input.head),
  });
}

export async function push(hub: Hub, input: Input<"push">): Promise<PullHead> {
  const scope = getPull(hub, input);
  const { repo, pull } = scope;
  refuseUnless(pull.state === "open", `Pull request ${pull.number} is closed.`);
  const git = hub.git(repo);
  const { files, renames, message, user, at } = input;
  const author = signatureOf(getAccount(hub, user), at);
  const base = getBranch(repo, pull.baseRef);

  let sha = input.rebase ? await rebase(git, pull.headSha, base, author) : pull.headSha;
  if (input.mergeBase) {
    const tree = await mergeTrees(git, sha, base);
    sha = await writeCommit(git, {
      parents: [sha, base],
      tree,
      author,
      message: `Merge ${pull.baseRef} into ${pull.headRef}`,
    });
  }
  if (input.amend) {
    const last = found(await readCommit(git, sha));
    sha = await writeCommit(git, {
      ...last,
      committer: author,
      message: message ?? last.message,
      files,
      renames,
    });
  } else if (changesFiles(input) || !(input.rebase || input.mergeBase)) {
    sha = await writeCommit(git, {
      parents: [sha],
      author,
      message: message ?? "Revise the change",
      files,
      renames,
    });
  }

  if (sha === pull.headSha) return headOf(scope);
  if (pull.fork) await moveHead(scope, user, sha, at);
  else
    await moveBranch(hub, repo, {
      name: pull.headRef,
      sha,
      user,
      at,
      forced: input.rebase || input.amend,
    });
  return headOf(scope);
}
