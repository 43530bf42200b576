import {
  findingNumberIn,
  findingMarker,
  lastLineOf,
  readReview,
} from "../../findings/publish/markers.ts";
import { HEADINGS } from "../../findings/publish/phrases.ts";
import { findPosts, type Post, type PullTarget, type Review } from "../../github/posts.ts";
import { listReviewComments, type ReviewComment } from "../../github/pulls.ts";
import { digest } from "../../platform/text/digest.ts";
import { decodeState, type PullState } from "./state.ts";

/** What a pull request's posts say of its earlier rounds. */
export interface History {
  state: PullState | null;
  /** The review that holds `state`. */
  review: Review | null;
  /** Names the next round in its markers. Two runs that start from one state get the same. */
  runId: string;
  /** The highest number that a finding has had. */
  lastNumber: number;
  /** Everyone's comments on the diff. */
  comments: ReviewComment[];
  /** The latest of our comments that carries each finding, by number. */
  carriers: Map<number, ReviewComment>;
  /** A review by an install's App. */
  byApp: Post | null;
  /** The person whose token this is has begun a review, and GitHub takes no other meanwhile. */
  isBlockedByDraft: boolean;
  warnings: string[];
}

export const WORKFLOW_LOGIN = "github-actions[bot]";

const DAMAGED =
  "What an earlier review noted for later rounds could not be read, so its findings may be raised again.";

/** Only a bot can be an App, and an install's reviews carry no state. */
function isByInstall({ user, body = "" }: Post): boolean {
  const isApp = user?.type === "Bot" && user.login !== WORKFLOW_LOGIN;
  return isApp && body.startsWith(`## ${HEADINGS.review}`) && readReview(body)?.state === null;
}

/** Anyone can type a marker, so nothing counts that `login` did not write. */
export async function readHistory(target: PullTarget, login: string): Promise<History> {
  const isOwn = (author = ""): boolean => author.toLowerCase() === login.toLowerCase();
  const [posts, comments] = await Promise.all([
    findPosts(target, (post) => isOwn(post.user?.login) || isByInstall(post)),
    listReviewComments(target.client, target.number),
  ]);
  const own = posts.reviews.filter(({ user }) => isOwn(user?.login));
  const rounds = own.flatMap((review) => {
    const encoded = review.state === "PENDING" ? null : readReview(review.body ?? "")?.state;
    return typeof encoded === "string" ? { review, state: decodeState(encoded) } : [];
  });
  const last = rounds.at(-1);
  // An older state still names the findings, but it cannot vouch for what came after it.
  const older = rounds.findLast(({ state }) => state)?.state;
  const state = last?.state ?? (older ? { ...older, isComplete: false, digests: null } : null);
  const runId = digest(String(last?.review.id ?? ""), String(state?.round ?? 0));

  const carriers = new Map<number, ReviewComment>();
  let lastNumber = state?.lastNumber ?? 0;
  for (const comment of comments.filter(({ author }) => isOwn(author.login))) {
    const number = findingNumberIn(comment.body);
    if (number === null) continue;
    carriers.set(number, comment);
    // A reply of an attempt that stopped halfway is taken up by this one, under its number.
    const isOfThisRound = lastLineOf(comment.body) === findingMarker(runId, number);
    if (!isOfThisRound) lastNumber = Math.max(lastNumber, number);
  }
  return {
    state,
    review: last?.review ?? null,
    runId,
    lastNumber,
    comments,
    carriers,
    byApp: [...posts.reviews, ...posts.comments].findLast(isByInstall) ?? null,
    isBlockedByDraft: !login.endsWith("[bot]") && own.some((review) => review.state === "PENDING"),
    warnings: last && !last.state ? [DAMAGED] : [],
  };
}
