import { hasStatus } from "../../github/fault.ts";
import { anchorOf } from "./anchor.ts";
import { MAX_BODY_LENGTH } from "./body-limit.ts";
import { postIssueComment } from "./issue-comment.ts";
import {
  findingMarker,
  findingNumberIn,
  fixedMarker,
  lastLineOf,
  reviewMarker,
  withMarker,
} from "./markers.ts";
import type { Receipt, ReviewPost } from "./posts.ts";
import {
  createReview,
  discardPending,
  findSubmitted,
  ownReviews,
  type PostedReview,
  type ReviewDraft,
} from "./pull-reviews.ts";
import { isPartial } from "./render-coverage.ts";
import { renderFixedReply, renderInlineComment, renderThreadReply } from "./render-finding.ts";
import { renderReviewBody, SINGLE_COMMENT, worstFirst } from "./render-review.ts";
import { type PublishTarget, sanitiseOptions } from "./target.ts";
import {
  commentsOfReview,
  ownThreadComments,
  replyOnce,
  type ThreadComment,
} from "./thread-comments.ts";

/** Large reviews trip GitHub's secondary rate limit, and about 100 comments get a 502. */
const MAX_INLINE_COMMENTS = 30;

function hasNothingNew(post: ReviewPost): boolean {
  if (post.answersPerson) return false;
  return post.findings.length === 0 && post.reviewedSince !== null && !isPartial(post);
}

/** By marker, as an earlier attempt may have posted a finding that this one no longer has. */
function commentsByFinding(post: ReviewPost, own: readonly ThreadComment[]): Receipt["comments"] {
  return own.flatMap(({ id, in_reply_to_id, body }) => {
    const number = findingNumberIn(body);
    if (number === null || lastLineOf(body) !== findingMarker(post.runId, number)) return [];
    return [{ number, commentId: Number(id), threadId: Number(in_reply_to_id ?? id) }];
  });
}

function renderBody(
  target: PublishTarget,
  post: ReviewPost,
  commented: readonly { number: number }[],
): { body: string; leftOut: number[] } {
  const numbers = new Set(commented.map(({ number }) => number));
  return renderReviewBody(
    post,
    { commented: numbers, suggestions: "omitted", maxLength: MAX_BODY_LENGTH },
    sanitiseOptions(target),
  );
}

/** Replies go first: a finding whose thread has been deleted can then still join the review. */
async function postReplies(
  target: PublishTarget,
  post: ReviewPost,
  earlier: readonly ThreadComment[],
): Promise<ThreadComment[]> {
  const options = sanitiseOptions(target);
  const replies = [
    ...post.findings
      .filter((finding) => finding.replyTo !== null)
      .map((finding) => ({
        threadId: finding.replyTo,
        body: renderThreadReply(finding, post, options),
        marker: findingMarker(post.runId, finding.number),
      })),
    ...post.fixed.map((fixed) => ({
      threadId: fixed.commentId,
      body: renderFixedReply(fixed, post.headSha, options),
      marker: fixedMarker(post.runId, fixed.number),
    })),
  ];
  const posted: ThreadComment[] = [];
  for (const { threadId, body, marker } of replies) {
    if (threadId === null) continue;
    const reply = await replyOnce(target, { threadId, body, marker }, earlier);
    if (reply) posted.push(reply);
  }
  return posted;
}

function draftReview(
  target: PublishTarget,
  post: ReviewPost,
  replied: readonly { number: number }[],
  maxInline: number,
): ReviewDraft {
  const inline = worstFirst(post.findings)
    .filter((finding) => !replied.some(({ number }) => number === finding.number))
    .flatMap((finding) => {
      const anchor = anchorOf(finding, post.files);
      return anchor ? [{ finding, anchor }] : [];
    })
    .slice(0, maxInline);
  const { body } = renderBody(target, post, [...replied, ...inline.map(({ finding }) => finding)]);
  return {
    commitId: post.headSha,
    body: withMarker(body, reviewMarker(post.runId)),
    comments: inline.map(({ finding, anchor }) => {
      const style = anchor.takesSuggestion ? "committable" : "shown";
      const text = renderInlineComment(finding, style, sanitiseOptions(target));
      return { anchor, body: withMarker(text, findingMarker(post.runId, finding.number)) };
    }),
  };
}

/**
 * A 422 does not reliably name its cause, and the review may have been stored all the same. So
 * after each one the reviews are read, and each remedy is tried once.
 */
async function submit(
  target: PublishTarget,
  post: ReviewPost,
  replied: readonly { number: number }[],
): Promise<{ review: PostedReview; hasComments: boolean }> {
  let draft = draftReview(target, post, replied, MAX_INLINE_COMMENTS);
  let hasDiscarded = false;
  for (;;) {
    const hasComments = draft.comments.length > 0;
    try {
      return { review: await createReview(target, draft), hasComments };
    } catch (error) {
      if (!hasStatus(error, 422)) throw error;
      const reviews = await ownReviews(target);
      const review = findSubmitted(reviews, reviewMarker(post.runId));
      if (review) return { review, hasComments };
      if (!hasDiscarded && (await discardPending(target, reviews))) hasDiscarded = true;
      else if (hasComments) draft = draftReview(target, post, replied, 0);
      else throw error;
    }
  }
}

async function publishInline(target: PublishTarget, post: ReviewPost): Promise<Receipt> {
  const earlier = target.isRetry ? await ownThreadComments(target) : [];
  const own = [...new Set([...earlier, ...(await postReplies(target, post, earlier))])];

  let review = target.isRetry
    ? findSubmitted(await ownReviews(target), reviewMarker(post.runId))
    : undefined;
  if (!review && !hasNothingNew(post)) {
    const submitted = await submit(target, post, commentsByFinding(post, own));
    review = submitted.review;
    if (submitted.hasComments) own.push(...(await commentsOfReview(target, review)));
  }
  const comments = commentsByFinding(post, own);
  // Rendering is deterministic, so this is what the body left out, whichever attempt sent it.
  const { leftOut } = renderBody(target, post, comments);
  return { url: review?.html_url ?? null, comments, leftOut };
}

async function publishAsComment(target: PublishTarget, post: ReviewPost): Promise<Receipt> {
  if (hasNothingNew(post)) return { url: null, comments: [], leftOut: [] };
  const { body, leftOut } = renderReviewBody(post, SINGLE_COMMENT, sanitiseOptions(target));
  const url = await postIssueComment(target, body, reviewMarker(post.runId));
  return { url, comments: [], leftOut };
}

/** After a fault, call it again with `isRetry`: it posts what is missing and nothing twice. */
export function publishReview(target: PublishTarget, post: ReviewPost): Promise<Receipt> {
  return target.style === "inline" ? publishInline(target, post) : publishAsComment(target, post);
}
