import type { Hub, PullScope } from "../hub.ts";
import type { IssueComment, Reaction, Review, ReviewComment } from "../records.ts";
import { BOT } from "../store.ts";
import { appShape, nodeId, userShape } from "./accounts.ts";
import { authorShape, linksShape, pullUrls, rollupShape } from "./pulls.ts";

function commentShape(scope: PullScope, comment: IssueComment, url: string): object {
  return {
    id: comment.id,
    url,
    body: comment.body,
    ...authorShape(scope, comment.user),
    reactions: rollupShape(url, comment.reactions),
    created_at: comment.createdAt,
    updated_at: comment.updatedAt,
  };
}

export function issueCommentShape(scope: PullScope, comment: IssueComment): object {
  const urls = pullUrls(scope);
  return {
    ...commentShape(scope, comment, `${urls.repo}/issues/comments/${comment.id}`),
    node_id: nodeId("IC", comment.id),
    html_url: `${urls.web}#issuecomment-${comment.id}`,
    issue_url: urls.issue,
    performed_via_github_app: comment.user === BOT ? appShape(scope.hub) : null,
  };
}

export function reviewCommentShape(
  scope: PullScope,
  comment: ReviewComment,
): Record<string, unknown> {
  const urls = pullUrls(scope);
  const self = `${urls.repo}/pulls/comments/${comment.id}`;
  const html = `${urls.web}#discussion_r${comment.id}`;
  // GitHub reports a comment on a whole file as being on line 1.
  const onFile = comment.subjectType === "file" && !comment.outdated ? 1 : null;
  return {
    ...commentShape(scope, comment, self),
    node_id: nodeId("PRRC", comment.id),
    pull_request_review_id: comment.reviewId,
    ...(comment.inReplyTo !== null && { in_reply_to_id: comment.inReplyTo }),
    path: comment.path,
    diff_hunk: comment.diffHunk,
    subject_type: comment.subjectType,
    commit_id: comment.commitId,
    line: comment.line ?? onFile,
    side: comment.side,
    start_line: comment.startLine,
    start_side: comment.startSide,
    position: comment.position ?? onFile,
    original_commit_id: comment.original.commitId,
    original_line: comment.original.line ?? 1,
    original_start_line: comment.original.startLine,
    original_position: comment.original.position ?? 1,
    html_url: html,
    pull_request_url: urls.api,
    _links: linksShape({ self, html, pull_request: urls.api }),
  };
}

export function reviewShape(scope: PullScope, review: Review): object {
  const urls = pullUrls(scope);
  const html = `${urls.web}#pullrequestreview-${review.id}`;
  return {
    id: review.id,
    node_id: nodeId("PRR", review.id),
    ...authorShape(scope, review.user),
    body: review.body,
    state: review.state,
    commit_id: review.commitId,
    ...(review.submittedAt && { submitted_at: review.submittedAt }),
    html_url: html,
    pull_request_url: urls.api,
    _links: linksShape({ html, pull_request: urls.api }),
  };
}

export function reactionShape(hub: Hub, reaction: Reaction): object {
  const { id, user, content, createdAt } = reaction;
  return {
    id,
    node_id: nodeId("REA", id),
    user: userShape(hub, user),
    content,
    created_at: createdAt,
  };
}
