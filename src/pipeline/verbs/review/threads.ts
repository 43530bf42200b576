import type { Thread } from "../../../engine/input.ts";
import { threadsOf } from "../../../findings/background.ts";
import { listReviewComments, type Pull } from "../../../github/pulls.ts";
import { mentionHandles } from "../../../install/handles.ts";
import { textAfterMention } from "../../../platform/text/mention.ts";
import type { PullScope } from "../../../pulls/scope.ts";

/** A comment that mentions us is left out: nothing after its verb may reach a prompt. */
export async function readThreads(scope: PullScope, pull: Pull): Promise<Thread[]> {
  if (pull.reviewComments === 0) return [];
  const handles = await mentionHandles(scope.install);
  const comments = await listReviewComments(scope.client, scope.number);
  return threadsOf(comments.filter(({ body }) => textAfterMention(body, handles) === null));
}
