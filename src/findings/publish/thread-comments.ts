import { hasStatus } from "../../github/fault.ts";
import { createThreadReply, listOwnReviews, type ThreadComment } from "../../github/posts.ts";
import { withMarker } from "./markers.ts";
import { discardPending } from "./pull-reviews.ts";
import { findMarked, type PublishTarget } from "./target.ts";

interface Reply {
  /** The thread's first comment. */
  threadId: number;
  body: string;
  marker: string;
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
      await target.beforeWrite();
      return await createThreadReply(target, reply.threadId, withMarker(reply.body, reply.marker));
    } catch (error) {
      if (hasStatus(error, 404)) break;
      if (!hasStatus(error, 422)) throw error;
      if (!(await discardPending(target, await listOwnReviews(target)))) break;
    }
  }
  return null;
}
