import type { Git } from "./git/run.ts";
import type {
  Account,
  Installation,
  IssueComment,
  Pull,
  Repository,
  ReviewComment,
  Role,
  State,
} from "./records.ts";
import { found } from "./refusal.ts";
import type { Webhooks } from "./webhooks.ts";

/** One running stand-in, as its routes and actions see it. */
export interface Hub {
  url: string;
  apiUrl: string;
  state: State;
  webhooks: Webhooks;
  git(repo: Repository): Git;
  save(): void;
}

export interface PullScope {
  hub: Hub;
  repo: Repository;
  pull: Pull;
}

export function sameName(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}

export function fullName(repo: Repository): string {
  return `${repo.owner}/${repo.name}`;
}

export function findAccount({ state }: Hub, login: string): Account | undefined {
  return state.accounts.find((account) => sameName(account.login, login));
}

export function getAccount(hub: Hub, login: string): Account {
  const known = hub.state.accounts.filter(({ type }) => type !== "Organization");
  const logins = known.map((account) => account.login).join(", ");
  return found(findAccount(hub, login), `No user ${login}. There are: ${logins}.`);
}

export function findRepo({ state }: Hub, name: string): Repository | undefined {
  return state.repositories.find((repo) => sameName(fullName(repo), name));
}

export function getRepo(hub: Hub, name: string): Repository {
  return found(findRepo(hub, name), `No repository ${name}.`);
}

/** Issues and pull requests share one sequence. */
export function nextNumber(repo: Repository): number {
  return repo.pulls.length + (repo.issues?.length ?? 0) + 1;
}

export function getPull(hub: Hub, ref: { repo: string; number: number }): PullScope {
  const repo = getRepo(hub, ref.repo);
  const pull = repo.pulls.find(({ number }) => number === ref.number);
  return { hub, repo, pull: found(pull, `No pull request ${ref.repo}#${ref.number}.`) };
}

export function getComment(
  hub: Hub,
  ref: { repo: string; commentId: number },
): PullScope & { comment: IssueComment | ReviewComment } {
  const repo = getRepo(hub, ref.repo);
  const comments = repo.pulls.flatMap((pull) =>
    [...pull.issueComments, ...pull.reviewComments].map((comment) => ({
      hub,
      repo,
      pull,
      comment,
    })),
  );
  const match = comments.find(({ comment }) => comment.id === ref.commentId);
  return found(match, `No comment ${ref.commentId} in ${ref.repo}.`);
}

export function isReviewComment(comment: IssueComment): comment is ReviewComment {
  return "reviewId" in comment;
}

/** Comments of a pending review show nowhere until it is submitted. */
export function submittedComments(pull: Pull): ReviewComment[] {
  const pending = pull.reviews.filter(({ state }) => state === "PENDING").map(({ id }) => id);
  return pull.reviewComments.filter(({ reviewId }) => !pending.includes(reviewId));
}

export function threadOf(pull: Pull, first: ReviewComment): ReviewComment[] {
  return [first, ...submittedComments(pull).filter(({ inReplyTo }) => inReplyTo === first.id)];
}

export function findInstallation({ state }: Hub, owner: string): Installation | undefined {
  return state.installations.find((installation) => sameName(installation.owner, owner));
}

export function installedRepos({ state }: Hub, installation: Installation): Repository[] {
  return state.repositories.filter((repo) => repo.installed && repo.owner === installation.owner);
}

export function findBranch(repo: Repository, name: string): string | undefined {
  return repo.branches.find((branch) => branch.name === name)?.sha;
}

export function getBranch(repo: Repository, name: string): string {
  return found(findBranch(repo, name), `No branch ${name} in ${fullName(repo)}.`);
}

/** The role that was granted, leaving aside that anyone can read a public repository. */
export function grantedRole(repo: Repository, account: Account): Role {
  if (account.login === repo.owner) return "admin";
  return repo.roles.find(({ user }) => user === account.login)?.role ?? account.role;
}

export function canWrite(repo: Repository, account: Account): boolean {
  return ["admin", "maintain", "write"].includes(grantedRole(repo, account));
}
