import { type Exchange, type Remark, REVIEW_BOT } from "../../engine/replies/thread.ts";
import { listReviewComments } from "../../github/pulls.ts";
import { mentionHandles } from "../../install/handles.ts";
import { asksForRun } from "../../platform/text/mention.ts";
import type { PullScope } from "../../pulls/scope.ts";
import type { Reply } from "./store.ts";

/** The reply, after what anyone said before it in its thread. */
export async function exchangeOf(
  { install, client, number }: PullScope,
  reply: Reply,
  findingCommentId: number | null,
): Promise<Exchange> {
  const latest: Remark = { author: reply.authorLogin, body: reply.body };
  if (reply.threadId === null) return { earlier: [], reply: latest };
  const handles = await mentionHandles(install);
  const botLogin = await client.botLogin();
  const earlier = (await listReviewComments(client, number))
    .filter(({ id, threadId }) => threadId === reply.threadId && id < reply.commentId)
    .filter(({ id, body }) => id !== findingCommentId && !asksForRun(body, handles))
    .map(({ author: { login }, body }) => ({
      author: login === botLogin ? REVIEW_BOT : login,
      body,
    }));
  return { earlier, reply: latest };
}
