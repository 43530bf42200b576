import type { Account } from "../../contract/vocabulary.ts";
import { acknowledge } from "../../findings/answers/send.ts";
import { commentKey, type CommentRef } from "../../github/comments.ts";
import { accountOf } from "../../github/user.ts";
import { type Ask, newAsk } from "../../pulls/ask.ts";
import { submitAsk } from "../../pulls/lease.ts";
import type { PullScope } from "../../pulls/scope.ts";

/** Starts the run that a trusted person's comment asks for, once however often it is delivered. */
export async function requestRun(
  scope: PullScope,
  { comment, author }: { comment: CommentRef; author: Account },
  wanted: Pick<Ask, "verb" | "question">,
): Promise<void> {
  const { install, settings, repositoryId, number } = scope;
  const { verb } = wanted;
  const runId = await submitAsk(install.env, settings, {
    pull: { repositoryId, number },
    // A question may share its comment with a request for a review.
    key: commentKey(comment) + (wanted.question ? ":question" : ""),
    ask: newAsk({ ...wanted, cause: "mention", by: { ...accountOf(author), isAgent: false } }),
  });
  if (runId === null) return;
  scope.log.info("run.asked", { run: runId, verb });
  // A description is one request to GitHub and no more, so it gets no reaction.
  if (verb !== "describe") await acknowledge(scope, comment, "eyes");
}
