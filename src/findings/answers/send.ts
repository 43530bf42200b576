import { type CommentRef, react } from "../../github/comments.ts";
import { unlessDryRun } from "../../github/dry-run.ts";
import type { Install } from "../../install/install.ts";
import { Fault } from "../../platform/fault.ts";
import { DAY } from "../../platform/time.ts";
import { withLease } from "../../pulls/lease.ts";
import type { PullKey } from "../../pulls/run-message.ts";
import { openInstalledPull, type PullScope } from "../../pulls/scope.ts";
import { type Notice, publishNotice } from "../publish/publish-notice.ts";
import { publishTarget } from "../publish/target.ts";
import { addAnswer, heldAnswers, setHeld } from "./store.ts";

export interface AnswerMessage extends PullKey, Required<Notice> {
  kind: "reply";
}

const HELD_FOR = 35 * DAY;
const MAX_PER_TICK = 50;

/** A reaction is a courtesy, so its failure costs nothing else. */
export async function acknowledge(
  { client, log }: PullScope,
  comment: CommentRef,
  content: "eyes" | "+1",
): Promise<void> {
  await react(client, comment, content).catch((error: unknown) => {
    log.error("reaction.failed", error);
  });
}

/** Queued, because a post needs the lease and a review may hold that for minutes. */
export async function queueAnswer(scope: PullScope, notice: Required<Notice>): Promise<void> {
  const { install, repositoryId, number } = scope;
  const answer = { repositoryId, number, ...notice };
  const { threadId } = notice;
  if (threadId !== null) {
    await addAnswer(install.db, { ...answer, threadId, at: Date.now(), isHeld: false });
  }
  await install.env.LEARNING.send({ kind: "reply", ...answer } satisfies AnswerMessage);
}

export async function sendAnswer(install: Install, message: AnswerMessage): Promise<void> {
  const scope = await openInstalledPull(install, message);
  if (!scope) return;
  const { db, env } = install;
  try {
    const wasPosted = await withLease(env, scope.settings, scope, (assertLease) =>
      unlessDryRun(publishNotice(publishTarget({ ...scope, assertLease }, true), message)),
    );
    if (!wasPosted) await setHeld(db, message, true);
  } catch (error) {
    if (!(error instanceof Fault && error.code === "conflict")) throw error;
    // Waiting for a review is no failure, so it uses up none of the message's attempts.
    await env.LEARNING.send(message, {
      delaySeconds: Math.ceil(scope.settings.jobs.retry_seconds),
    });
  }
}

/** For cron: the answers that a dry run stopped are posted once it is over. */
export async function sendHeldAnswers({ db, env, variables }: Install, now: number): Promise<void> {
  if (variables.DRY_RUN) return;
  for (const answer of await heldAnswers(db, now - HELD_FOR, MAX_PER_TICK)) {
    const { at: _at, isHeld: _isHeld, ...message } = answer;
    await env.LEARNING.send({ kind: "reply", ...message } satisfies AnswerMessage);
    await setHeld(db, answer, false);
  }
}
