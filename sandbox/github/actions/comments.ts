import { fromMarkdown } from "mdast-util-from-markdown";

import {
  addIssueComment,
  addReaction,
  addReply,
  addReview,
  changeComment,
  emitCommentEvent,
} from "../conversation.ts";
import { emitRepoEvent } from "../events.ts";
import { readBlob, readTree } from "../git/objects.ts";
import { getComment, getPull, isReviewComment, threadOf, type Hub } from "../hub.ts";
import type { ReviewComment } from "../records.ts";
import { found, refuseUnless } from "../refusal.ts";
import { nodeId } from "../shapes/accounts.ts";
import { reviewCommentShape } from "../shapes/comments.ts";
import { simplePullShape } from "../shapes/pulls.ts";
import { push } from "./commits.ts";
import type { Input, PullHead, Result } from "./inputs.ts";

type OnComment = Input<"deleteComment">;

function firstInThread(comments: ReviewComment[], id: number): ReviewComment {
  const member = found(
    comments.find((other) => other.id === id),
    `Comment ${id} is in no review thread of this pull request.`,
  );
  return comments.find((other) => other.id === member.inReplyTo) ?? member;
}

export function comment(hub: Hub, input: Input<"comment">): Result<"comment"> {
  const scope = getPull(hub, input);
  if (input.replyTo === undefined) return { id: addIssueComment(scope, input, input.body).id };
  const first = firstInThread(scope.pull.reviewComments, input.replyTo);
  return { id: addReply(scope, input, first.id, input.body).id };
}

export function editComment(hub: Hub, input: Input<"editComment">): void {
  const scope = getComment(hub, input);
  changeComment(scope, input, scope.comment, input.body);
}

export function deleteComment(hub: Hub, input: OnComment): void {
  const scope = getComment(hub, input);
  const { pull } = scope;
  pull.issueComments = pull.issueComments.filter(({ id }) => id !== input.commentId);
  pull.reviewComments = pull.reviewComments.filter(({ id }) => id !== input.commentId);
  const [heir, ...others] = pull.reviewComments.filter(
    ({ inReplyTo }) => inReplyTo === input.commentId,
  );
  if (heir) {
    heir.inReplyTo = null;
    for (const reply of others) reply.inReplyTo = heir.id;
  }
  emitCommentEvent(scope, input.user, scope.comment, { action: "deleted" });
}

export function react(hub: Hub, input: Input<"react">): Result<"react"> {
  return { id: addReaction(hub, getComment(hub, input).comment, input, input.content).reaction.id };
}

export function unreact(hub: Hub, input: Input<"unreact">): void {
  const { reactions } = getComment(hub, input).comment;
  const index = reactions.findIndex(
    ({ user, content }) => user === input.user && content === input.content,
  );
  refuseUnless(
    index >= 0,
    `${input.user} has not reacted to comment ${input.commentId} with ${input.content}.`,
  );
  reactions.splice(index, 1);
}

export async function review(hub: Hub, input: Input<"review">): Promise<Result<"review">> {
  const comments = input.comments.map((anchor) => ({ ...anchor, startSide: anchor.side }));
  const added = await addReview(getPull(hub, input), { ...input, comments });
  return { id: added.review.id, commentIds: added.comments.map(({ id }) => id) };
}

function setResolved(hub: Hub, input: OnComment, resolved: boolean): void {
  const scope = getComment(hub, input);
  const first = firstInThread(scope.pull.reviewComments, input.commentId);
  if ((first.resolvedBy !== null) === resolved) return;
  first.resolvedBy = resolved ? input.user : null;
  emitRepoEvent(scope, "pull_request_review_thread", input.user, {
    action: resolved ? "resolved" : "unresolved",
    pull_request: simplePullShape(scope),
    thread: {
      node_id: nodeId("PRRT", first.id),
      comments: threadOf(scope.pull, first).map((member) => reviewCommentShape(scope, member)),
    },
  });
}

export function resolveThread(hub: Hub, input: OnComment): void {
  setResolved(hub, input, true);
}

export function unresolveThread(hub: Hub, input: OnComment): void {
  setResolved(hub, input, false);
}

/** Replaces the whole anchored range, in the file's own line endings, and resolves the thread. */
export async function applySuggestion(hub: Hub, input: OnComment): Promise<PullHead> {
  const { repo, pull, comment: source } = getComment(hub, input);
  const fence = fromMarkdown(source.body).children.find(
    (node) => node.type === "code" && node.lang === "suggestion",
  );
  refuseUnless(
    fence?.type === "code" && isReviewComment(source),
    `Comment ${source.id} holds no suggestion.`,
  );
  refuseUnless(source.line !== null, "An outdated suggestion cannot be applied.");
  refuseUnless(
    source.side === "RIGHT" && source.startSide !== "LEFT",
    "A suggestion on deleted lines cannot be applied.",
  );
  const git = hub.git(repo);
  const text = (
    await readBlob(git, found((await readTree(git, pull.headSha)).get(source.path)).sha)
  ).toString();
  const lines = text.split(/(?<=\n)/);
  const first = (source.startLine ?? source.line) - 1;
  const lastEnding = /\r?\n$/.exec(lines[source.line - 1] ?? "")?.[0] ?? "";
  const replacement =
    fence.value &&
    fence.value.split(/\r?\n/).join(text.includes("\r\n") ? "\r\n" : "\n") + lastEnding;
  const files = {
    [source.path]: lines.toSpliced(first, source.line - first, replacement).join(""),
  };
  const message = "Apply suggestion from code review";
  const head = await push(hub, {
    ...input,
    number: pull.number,
    files,
    renames: {},
    message,
    rebase: false,
    mergeBase: false,
    amend: false,
  });
  setResolved(hub, input, true);
  return head;
}
