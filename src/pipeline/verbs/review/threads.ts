import type { Thread } from "../../../engine/input.ts";
import { listReviewComments, type Pull } from "../../../github/pulls.ts";
import { mentionHandles } from "../../../install/handles.ts";
import { textAfterMention } from "../../../platform/text/mention.ts";
import type { PullScope } from "../../../pulls/scope.ts";

/** A comment that mentions us is left out: nothing after its verb may reach a prompt. */
export async function readThreads(scope: PullScope, pull: Pull): Promise<Thread[]> {
  if (pull.reviewComments === 0) return [];
  const handles = await mentionHandles(scope.install);
  const comments = await listReviewComments(scope.client, scope.number);
  const threads = new Map<number, Thread>();
  for (const { threadId: id, path, line, author, body } of comments) {
    if (textAfterMention(body, handles) !== null) continue;
    const thread = threads.get(id) ?? { id, path, line, comments: [] };
    thread.comments.push({ author: author.login, body });
    threads.set(id, thread);
  }
  return [...threads.values()];
}
