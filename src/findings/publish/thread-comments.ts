import { hasStatus } from "../../github/fault.ts";
import { withMarker } from "./markers.ts";
import { discardPending, ownReviews, type PostedReview } from "./pull-reviews.ts";
import { findMarked, ownPosts, type PublishTarget, pullParameters } from "./target.ts";

export interface ThreadComment {
  id: number | bigint;
  in_reply_to_id?: number | bigint;
  user: { login: string } | null;
  body: string;
}

interface Reply {
  /** The thread's first comment. */
  threadId: number;
  body: string;
  marker: string;
}

export function ownThreadComments(target: PublishTarget): Promise<ThreadComment[]> {
  const pages = target.client.api.paginate.iterator(
    "GET /repos/{owner}/{repo}/pulls/{pull_number}/comments",
    { ...pullParameters(target), per_page: 100 },
  );
  return ownPosts(target, pages);
}

/** GitHub's answer to a new review does not give the ids of its comments. */
export function commentsOfReview(
  target: PublishTarget,
  review: PostedReview,
): Promise<ThreadComment[]> {
  return target.client.api.paginate(
    "GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews/{review_id}/comments",
    { ...pullParameters(target), review_id: Number(review.id), per_page: 100 },
  );
}

async function createReply(target: PublishTarget, reply: Reply): Promise<ThreadComment> {
  await target.beforeWrite();
  const { data } = await target.client.api.request(
    "POST /repos/{owner}/{repo}/pulls/{pull_number}/comments/{comment_id}/replies",
    {
      ...pullParameters(target),
      comment_id: reply.threadId,
      body: withMarker(reply.body, reply.marker),
    },
  );
  return data;
}

/** Replies unless `earlier` holds the reply. Null when the thread is gone or takes no reply. */
export async function replyOnce(
  target: PublishTarget,
  reply: Reply,
  earlier: readonly ThreadComment[],
): Promise<ThreadComment | null> {
  const posted = findMarked(earlier, reply.marker);
  if (posted) return posted;
  for (let attempt = 1; attempt <= 2; attempt += 1) {
    try {
      return await createReply(target, reply);
    } catch (error) {
      if (hasStatus(error, 404)) break;
      if (!hasStatus(error, 422)) throw error;
      if (!(await discardPending(target, await ownReviews(target)))) break;
    }
  }
  return null;
}
