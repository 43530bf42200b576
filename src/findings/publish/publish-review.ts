import { hasStatus } from "../../github/fault.ts";
import {
  listCommentsOfReview,
  listOwnReviews,
  listOwnThreadComments,
  type Review,
  submitReview,
  type ThreadComment,
} from "../../github/posts.ts";
import {
  draftBody,
  draftFixedReplies,
  draftReplies,
  draftReview,
  hasNothingNew,
  MAX_INLINE_COMMENTS,
} from "./draft-review.ts";
import { postIssueComment } from "./issue-comment.ts";
import { findingMarker, findingNumberIn, lastLineOf, reviewMarker } from "./markers.ts";
import type { Receipt, ReviewPost } from "./posts.ts";
import { discardPending, findSubmitted } from "./pull-reviews.ts";
import { renderReviewBody, SINGLE_COMMENT } from "./render-review.ts";
import type { SanitiseOptions } from "./sanitise.ts";
import { type Audience, type PublishTarget, sanitiseOptions } from "./target.ts";
import { replyOnce } from "./thread-comments.ts";

/** By marker, as an earlier attempt may have posted a finding that this one no longer has. */
function commentsByFinding(post: ReviewPost, own: Iterable<ThreadComment>): Receipt["comments"] {
  return [...own].flatMap(({ id, in_reply_to_id, body }) => {
    const number = findingNumberIn(body);
    if (number === null || lastLineOf(body) !== findingMarker(post.runId, number)) return [];
    return [{ number, commentId: Number(id), threadId: Number(in_reply_to_id ?? id) }];
  });
}

/**
 * A 422 does not reliably name its cause, and the review may have been stored all the same. So
 * after each one the reviews are read, and each remedy is tried once.
 */
async function submit(
  target: PublishTarget,
  post: ReviewPost,
  replied: readonly { number: number }[],
  options: SanitiseOptions,
): Promise<{ review: Review; hasComments: boolean }> {
  let draft = draftReview(post, replied, MAX_INLINE_COMMENTS, options);
  let hasDiscarded = false;
  for (;;) {
    const hasComments = draft.comments.length > 0;
    await target.beforeWrite();
    try {
      return { review: await submitReview(target, draft), hasComments };
    } catch (error) {
      if (!hasStatus(error, 422)) throw error;
      const reviews = await listOwnReviews(target);
      const review = findSubmitted(reviews, reviewMarker(post.runId));
      if (review) return { review, hasComments };
      if (!hasDiscarded && (await discardPending(target, reviews))) hasDiscarded = true;
      else if (hasComments) draft = draftReview(post, replied, 0, options);
      else throw error;
    }
  }
}

async function publishInline(
  target: PublishTarget,
  post: ReviewPost,
  options: SanitiseOptions,
): Promise<Receipt> {
  const earlier = target.isRetry ? await listOwnThreadComments(target) : [];
  const own = new Set(earlier);
  // Replies go first: a finding whose thread has been deleted can then still join the review.
  for (const draft of draftReplies(post, options)) {
    const reply = await replyOnce(target, draft, earlier);
    if (reply) own.add(reply);
  }

  let review = target.isRetry
    ? findSubmitted(await listOwnReviews(target), reviewMarker(post.runId))
    : undefined;
  if (!review && !hasNothingNew(post)) {
    const submitted = await submit(target, post, commentsByFinding(post, own), options);
    review = submitted.review;
    const inline = submitted.hasComments ? await listCommentsOfReview(target, review) : [];
    for (const comment of inline) own.add(comment);
  }
  const comments = commentsByFinding(post, own);
  // Rendering is deterministic, so this is what the body left out, whichever attempt sent it.
  const { leftOut } = draftBody(post, comments, options);
  return { url: review?.html_url ?? null, comments, leftOut };
}

/** The diff is left out of the search for credentials: none of it is posted. */
export function reviewOptions(target: Audience, post: ReviewPost): Promise<SanitiseOptions> {
  return sanitiseOptions(target, { ...post, files: [] });
}

/** After a fault, call it again with `isRetry`: it posts what is missing and nothing twice. */
export async function publishReview(target: PublishTarget, post: ReviewPost): Promise<Receipt> {
  const options = await reviewOptions(target, post);
  if (target.style === "inline") return publishInline(target, post, options);
  if (hasNothingNew(post)) return { url: null, comments: [], leftOut: [] };
  const { body, leftOut } = renderReviewBody(post, SINGLE_COMMENT, options);
  const url = await postIssueComment(target, body, reviewMarker(post.runId));
  return { url, comments: [], leftOut };
}

/** Only the replies that say what a round found fixed. Repeating it posts nothing twice. */
export async function publishFixes(
  target: PublishTarget,
  post: Pick<ReviewPost, "fixed" | "headSha" | "runId">,
): Promise<void> {
  if (target.style !== "inline" || post.fixed.length === 0) return;
  const drafts = draftFixedReplies(post, await sanitiseOptions(target, post));
  const earlier = await listOwnThreadComments(target);
  for (const draft of drafts) await replyOnce(target, draft, earlier);
}
