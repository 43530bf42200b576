import type { PullRef } from "./actions/inputs.ts";
import { getAccount, getComment, getPull, getRepo, submittedComments, type Hub } from "./hub.ts";
import type {
  Account,
  CheckRun,
  Delivery,
  IssueComment,
  Pull,
  Reaction,
  Review,
  ReviewComment,
  WebhookEvent,
} from "./records.ts";

/** Snapshots of what GitHub holds, oldest first. Reading makes no request and leaves no log entry. */
export interface Readers {
  user(login: string): Account;
  repoId(repo: string): number;
  pull(pull: PullRef): Pull;
  headSha(pull: PullRef): string;
  /** Leaves out the empty reviews that GitHub wraps around replies. */
  reviews(pull: PullRef): (Review & { comments: ReviewComment[] })[];
  reviewComments(pull: PullRef): ReviewComment[];
  issueComments(pull: PullRef): IssueComment[];
  reactions(comment: { repo: string; commentId: number }): Reaction[];
  /** Those on a pull request's head, or on one commit. */
  checkRuns(on: PullRef | { repo: string; sha: string }): CheckRun[];
  deliveries(): Delivery[];
  held(): WebhookEvent[];
  payload(guid: string): unknown;
}

export function createReaders(hub: Hub): Readers {
  function pull(ref: PullRef): Pull {
    return structuredClone(getPull(hub, ref).pull);
  }
  return {
    user: (login) => ({ ...getAccount(hub, login) }),
    repoId: (repo) => getRepo(hub, repo).id,
    pull,
    headSha: (ref) => pull(ref).headSha,
    reviews(ref) {
      const { reviews, reviewComments } = pull(ref);
      return reviews
        .filter(({ implicit }) => !implicit)
        .map((review) => ({
          ...review,
          comments: reviewComments.filter(({ reviewId }) => reviewId === review.id),
        }));
    },
    reviewComments: (ref) => submittedComments(pull(ref)),
    issueComments: (ref) => pull(ref).issueComments,
    reactions: (ref) => structuredClone(getComment(hub, ref).comment.reactions),
    checkRuns(on) {
      const sha = "sha" in on ? on.sha : pull(on).headSha;
      return structuredClone(
        getRepo(hub, on.repo).checkRuns.filter(({ headSha }) => headSha === sha),
      );
    },
    deliveries: () => structuredClone(hub.state.deliveries),
    held: () => structuredClone(hub.state.held),
    payload: (guid) => JSON.parse(hub.webhooks.payload(guid)),
  };
}
