// What the App and people both do on a pull request, so that one set of rules binds them.
import { anchorAt, place, unprocessable, type Anchor } from "./anchors.ts";
import { emitRepoEvent } from "./events.ts";
import { isReviewComment, submittedComments, type Hub, type PullScope } from "./hub.ts";
import type { IssueComment, Reaction, Review, ReviewComment } from "./records.ts";
import { found, Refusal } from "./refusal.ts";
import { issueCommentShape, reviewCommentShape, reviewShape } from "./shapes/comments.ts";
import { issueShape, simplePullShape } from "./shapes/pulls.ts";
import { nextId, timestamp } from "./store.ts";

const BODY_LIMIT = 65_536;
const REVIEW_STATES = {
  COMMENT: "COMMENTED",
  APPROVE: "APPROVED",
  REQUEST_CHANGES: "CHANGES_REQUESTED",
  PENDING: "PENDING",
} as const;

interface Voice {
  user: string;
  at?: string | number | undefined;
}

interface NewReview extends Voice {
  body: string;
  event: keyof typeof REVIEW_STATES;
  commitId?: string | undefined;
  comments: (Anchor & { body: string })[];
  implicit?: boolean;
}

export function checkBody(body: string): void {
  if (body.trim() === "") throw unprocessable("Body can't be blank");
  if (body.length > BODY_LIMIT && Array.from(body).length > BODY_LIMIT) {
    throw unprocessable(`Body is too long (maximum is ${BODY_LIMIT} characters)`);
  }
}

function newComment({ hub }: PullScope, { user, at }: Voice, body: string): IssueComment {
  const createdAt = timestamp(at);
  return { id: nextId(hub.state), user, body, reactions: [], createdAt, updatedAt: createdAt };
}

export function emitCommentEvent(
  scope: PullScope,
  sender: string,
  comment: IssueComment,
  fields: { action: string; changes?: object },
): void {
  if (isReviewComment(comment)) {
    const payload = {
      comment: reviewCommentShape(scope, comment),
      pull_request: simplePullShape(scope),
    };
    emitRepoEvent(scope, "pull_request_review_comment", sender, { ...fields, ...payload });
  } else {
    const payload = { comment: issueCommentShape(scope, comment), issue: issueShape(scope) };
    emitRepoEvent(scope, "issue_comment", sender, { ...fields, ...payload });
  }
}

export function addIssueComment(scope: PullScope, voice: Voice, body: string): IssueComment {
  checkBody(body);
  const comment = newComment(scope, voice, body);
  scope.pull.issueComments.push(comment);
  scope.pull.updatedAt = comment.createdAt;
  emitCommentEvent(scope, voice.user, comment, { action: "created" });
  return comment;
}

export function changeComment(
  scope: PullScope,
  voice: Voice,
  comment: IssueComment,
  body: string,
): void {
  checkBody(body);
  const changes = { body: { from: comment.body } };
  comment.body = body;
  comment.updatedAt = timestamp(voice.at);
  emitCommentEvent(scope, voice.user, comment, { action: "edited", changes });
}

function newReview({ hub, pull }: PullScope, review: Omit<NewReview, "comments">): Review {
  if (pull.reviews.some(({ user, state }) => user === review.user && state === "PENDING")) {
    throw unprocessable("User can only have one pending review per pull request");
  }
  return {
    id: nextId(hub.state),
    user: review.user,
    body: review.body,
    state: REVIEW_STATES[review.event],
    commitId: review.commitId ?? pull.headSha,
    submittedAt: review.event === "PENDING" ? null : timestamp(review.at),
    implicit: review.implicit ?? false,
  };
}

function storeReview(scope: PullScope, review: Review, comments: ReviewComment[]): void {
  scope.pull.reviews.push(review);
  scope.pull.reviewComments.push(...comments);
  if (!review.submittedAt) return;
  scope.pull.updatedAt = review.submittedAt;
  emitRepoEvent(scope, "pull_request_review", review.user, {
    action: "submitted",
    review: {
      ...reviewShape(scope, review),
      state: review.state.toLowerCase(),
      body: review.body || null,
    },
    pull_request: simplePullShape(scope),
  });
  for (const comment of comments)
    emitCommentEvent(scope, review.user, comment, { action: "created" });
}

/** All or nothing: one bad anchor refuses the whole review. */
export async function addReview(
  scope: PullScope,
  input: NewReview,
): Promise<{ review: Review; comments: ReviewComment[] }> {
  const { pull } = scope;
  const { commitId = pull.headSha, event } = input;
  if (commitId !== pull.headSha && !pull.commits.includes(commitId)) {
    throw unprocessable("The commitOID is not part of the pull request");
  }
  if (input.user === pull.user && (event === "APPROVE" || event === "REQUEST_CHANGES")) {
    throw unprocessable("Can not approve or request changes on your own pull request");
  }
  if (input.body !== "") checkBody(input.body);
  const threads = [];
  for (const comment of input.comments) {
    checkBody(comment.body);
    const anchored = await anchorAt(scope, commitId, comment);
    threads.push({ ...anchored, ...(await place(scope, anchored)), body: comment.body });
  }
  const review = newReview(scope, { ...input, commitId });
  const comments = threads.map((thread) => ({
    ...thread,
    ...newComment(scope, input, thread.body),
    reviewId: review.id,
    inReplyTo: null,
    resolvedBy: null,
  }));
  storeReview(scope, review, comments);
  return { review, comments };
}

export function addReply(
  scope: PullScope,
  voice: Voice,
  firstId: number,
  body: string,
): ReviewComment {
  const first = found(
    submittedComments(scope.pull).find(({ id }) => id === firstId),
    "Parent comment not found",
  );
  if (first.inReplyTo !== null)
    throw new Refusal(422, "Validation Failed", ["Replies to replies are not supported"]);
  checkBody(body);
  const review = newReview(scope, { ...voice, body: "", event: "COMMENT", implicit: true });
  const reply = {
    ...first,
    ...newComment(scope, voice, body),
    reviewId: review.id,
    inReplyTo: first.id,
    resolvedBy: null,
  };
  storeReview(scope, review, [reply]);
  return reply;
}

/** Sends no webhook and leaves the comment's `updated_at` alone. */
export function addReaction(
  hub: Hub,
  comment: IssueComment,
  { user, at }: Voice,
  content: Reaction["content"],
): { reaction: Reaction; created: boolean } {
  const known = comment.reactions.find(
    (reaction) => reaction.user === user && reaction.content === content,
  );
  if (known) return { reaction: known, created: false };
  const reaction = { id: nextId(hub.state), user, content, createdAt: timestamp(at) };
  comment.reactions.push(reaction);
  return { reaction, created: true };
}
