import { acknowledge, queueAnswer } from "../findings/answers/send.ts";
import { markGateWaiting, refreshGate } from "../findings/gate/refresh.ts";
import { commentKey } from "../github/comments.ts";
import { accountOf } from "../github/user.ts";
import { advertisedHandle } from "../install/handles.ts";
import { requestRun } from "../learning/replies/request-run.ts";
import { newAsk } from "../pulls/ask.ts";
import { latestBaseline } from "../pulls/baseline.ts";
import { submitAsk, whileBusy } from "../pulls/lease.ts";
import { pauseOf, recordPause } from "../pulls/pause.ts";
import { type PullScope, readPull } from "../pulls/scope.ts";
import { helpText, NO_QUESTION, pausedText } from "./comments/help.ts";
import type { Request } from "./comments/verbs.ts";
import type { CommentEvent } from "./webhook/event.ts";

function say(scope: PullScope, event: CommentEvent, verb: string, text: string): Promise<void> {
  const key = `${verb}:${commentKey(event.comment)}`;
  return queueAnswer(scope, { threadId: event.threadId, key, text });
}

/** Returns whether the pull request is paused now, which a later comment may have decided. */
async function setPaused(
  scope: PullScope,
  event: CommentEvent,
  isPaused: boolean,
): Promise<boolean> {
  const { install, repositoryId, number } = scope;
  const { author, comment, createdAt: at } = event;
  const by = { authorId: author.id, authorLogin: author.login, commentId: comment.id };
  await recordPause(install.db, { repositoryId, number, isPaused, at, ...by });
  await acknowledge(scope, comment, "+1");
  return (await pauseOf(install.db, scope)) !== undefined;
}

async function pause(scope: PullScope, event: CommentEvent): Promise<void> {
  if (!(await setPaused(scope, event, true))) return;
  await readPull(scope);
  await refreshGate(scope);
  await say(scope, event, "pause", pausedText(await advertisedHandle(scope.install)));
}

/** Asks as the missed trigger would have, so nothing is reviewed that a pause did not hold back. */
async function resume(scope: PullScope, event: CommentEvent): Promise<void> {
  const { install, settings, repositoryId, number } = scope;
  if (await setPaused(scope, event, false)) return;
  const cause = (await latestBaseline(install.db, scope, { orStaged: true })) ? "push" : "opened";
  const pull = { repositoryId, number };
  const ask = newAsk({ verb: "review", cause, by: { ...accountOf(event.author), isAgent: false } });
  await whileBusy(install.env, pull, async () => {
    // The run may wait for the pacer, and the check must not go on saying that reviews are paused.
    await markGateWaiting(scope);
    await submitAsk(install.env, settings, {
      pull,
      key: `resume:${commentKey(event.comment)}`,
      ask,
    });
  });
}

/** Does what a trusted person's verb asks for. Repeating it changes nothing. */
export async function onRequest(
  scope: PullScope,
  event: CommentEvent,
  request: Request,
): Promise<void> {
  switch (request.verb) {
    case "review":
    case "describe":
      return requestRun(scope, event, { verb: request.verb });
    case "ask": {
      if (request.question === "") return say(scope, event, "ask", NO_QUESTION);
      const question = { text: request.question, threadId: event.threadId };
      return requestRun(scope, event, { verb: "ask", question });
    }
    case "help": {
      const handle = await advertisedHandle(scope.install);
      return say(scope, event, "help", helpText(handle, scope.repositorySettings.replies));
    }
    case "pause":
      return pause(scope, event);
    case "resume":
      return resume(scope, event);
  }
}
