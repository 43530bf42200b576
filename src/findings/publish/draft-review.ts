import type { ReviewDraft } from "../../github/posts.ts";
import { anchorOf } from "./anchor.ts";
import { MAX_BODY_LENGTH, MAX_STATE_LENGTH } from "./body-limit.ts";
import { findingMarker, fixedMarker, markedReview, withMarker, withoutMarker } from "./markers.ts";
import { type ReviewPost, worstFirst } from "./posts.ts";
import { isPartial } from "./render-coverage.ts";
import { renderFixedReply, renderInlineComment, renderThreadReply } from "./render-finding.ts";
import { renderReviewBody, SINGLE_COMMENT } from "./render-review.ts";
import type { SanitiseOptions } from "./sanitise.ts";
import type { PublishTarget } from "./target.ts";

// What is sent for a review, worked out without a request, so that a preview shows the same.

/** Large reviews trip GitHub's secondary rate limit, and about 100 comments get a 502. */
export const MAX_INLINE_COMMENTS = 30;

interface Numbered {
  number: number;
}

interface ReplyDraft extends Numbered {
  threadId: number;
  body: string;
  marker: string;
}

interface InlineDraft extends ReviewDraft {
  comments: (ReviewDraft["comments"][number] & Numbered)[];
  leftOut: number[];
}

export function hasNothingNew(post: ReviewPost): boolean {
  if (post.answersPerson) return false;
  return post.findings.length === 0 && post.reviewedSince !== null && !isPartial(post);
}

export function draftBody(
  post: ReviewPost,
  commented: readonly Numbered[],
  options: SanitiseOptions,
): { body: string; leftOut: number[] } {
  const numbers = new Set(commented.map(({ number }) => number));
  const maxLength = MAX_BODY_LENGTH - (post.state === undefined ? 0 : MAX_STATE_LENGTH);
  return renderReviewBody(post, { commented: numbers, suggestions: "omitted", maxLength }, options);
}

export function draftFixedReplies(
  { fixed, headSha, runId }: Pick<ReviewPost, "fixed" | "headSha" | "runId">,
  options: SanitiseOptions,
): ReplyDraft[] {
  return fixed.flatMap((each) => {
    const { number, commentId: threadId } = each;
    if (threadId === null) return [];
    const body = renderFixedReply(each, headSha, options);
    return { number, threadId, body, marker: fixedMarker(runId, number) };
  });
}

export function draftReplies(post: ReviewPost, options: SanitiseOptions): ReplyDraft[] {
  const raised = post.findings.flatMap((finding) => {
    const { number, replyTo: threadId } = finding;
    if (threadId === null) return [];
    const body = renderThreadReply(finding, post, options);
    return { number, threadId, body, marker: findingMarker(post.runId, number) };
  });
  return [...raised, ...draftFixedReplies(post, options)];
}

export function draftReview(
  post: ReviewPost,
  replied: readonly Numbered[],
  maxInline: number,
  options: SanitiseOptions,
): InlineDraft {
  const comments = worstFirst(post.findings)
    .filter((finding) => !replied.some(({ number }) => number === finding.number))
    .flatMap((finding) => {
      const anchor = anchorOf(finding, post.files);
      return anchor ? [{ finding, anchor }] : [];
    })
    .slice(0, maxInline)
    .map(({ finding, anchor }) => {
      const { number } = finding;
      const style = anchor.takesSuggestion ? "committable" : "shown";
      const text = renderInlineComment(finding, post, style, options);
      return { number, anchor, body: withMarker(text, findingMarker(post.runId, number)) };
    });
  const { body, leftOut } = draftBody(post, [...replied, ...comments], options);
  const marked = markedReview(body, post.runId, post.state);
  return { commitId: post.headSha, body: marked, comments, leftOut };
}

interface ReviewPreview {
  /** Null when only replies would be sent. */
  body: string | null;
  comments: (Numbered & { body: string })[];
  leftOut: number[];
}

/** What GitHub gets if it accepts every comment where it is placed. */
export function previewReview(
  post: ReviewPost,
  style: PublishTarget["style"],
  options: SanitiseOptions,
): ReviewPreview {
  const replies = style === "inline" ? draftReplies(post, options) : [];
  if (hasNothingNew(post)) return { body: null, comments: replies, leftOut: [] };
  if (style === "comment")
    return { ...renderReviewBody(post, SINGLE_COMMENT, options), comments: [] };
  const { body, comments, leftOut } = draftReview(post, replies, MAX_INLINE_COMMENTS, options);
  const unmarked = comments.map(({ number, body: text }) => ({
    number,
    body: withoutMarker(text),
  }));
  return { body: withoutMarker(body), comments: [...unmarked, ...replies], leftOut };
}
