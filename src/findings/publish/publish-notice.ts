import { listOwnThreadComments } from "../../github/posts.ts";
import { findIssueComment, postIssueComment } from "./issue-comment.ts";
import { noticeMarker } from "./markers.ts";
import { sanitise } from "./sanitise.ts";
import { findMarked, type PublishTarget, sanitiseOptions } from "./target.ts";
import { replyOnce } from "./thread-comments.ts";

export interface Notice {
  /** Each key is said once on a pull request. */
  key: string;
  text: string;
  /** The review thread to say it in. Without one, or if it is gone, it goes to the conversation. */
  threadId?: number | null;
}

/** A short comment, such as an answer or why there is no review. Returns its address. */
export async function publishNotice(
  target: PublishTarget,
  { key, text, threadId = null }: Notice,
): Promise<string> {
  const body = sanitise(text, await sanitiseOptions(target, text));
  const marker = noticeMarker(key);
  // Another run may have posted this key, so the marker is always looked for.
  const reply =
    threadId === null
      ? null
      : await replyOnce(target, { threadId, body, marker }, await listOwnThreadComments(target));
  return reply?.html_url ?? postIssueComment({ ...target, isRetry: true }, body, marker);
}

export async function hasNotice(target: PublishTarget, key: string): Promise<boolean> {
  const marker = noticeMarker(key);
  const posted =
    (await findIssueComment(target, marker)) ??
    findMarked(await listOwnThreadComments(target), marker);
  return posted !== undefined;
}
