import { readIntent } from "../../engine/replies/intent.ts";
import { acknowledge, queueAnswer } from "../../findings/answers/send.ts";
import { answersOfPull } from "../../findings/answers/store.ts";
import type { Finding } from "../../findings/store.ts";
import { commentKey, type CommentRef } from "../../github/comments.ts";
import { advertisedHandle } from "../../install/handles.ts";
import type { Install } from "../../install/install.ts";
import { Fault } from "../../platform/fault.ts";
import { DAY, MINUTE } from "../../platform/time.ts";
import { openInstalledPull, type PullScope } from "../../pulls/scope.ts";
import { draftModel } from "../../spend/draft-model.ts";
import { readFindingLog } from "../verdicts/settle.ts";
import { exchangeOf } from "./exchange.ts";
import { ON_FINDING, type ReplyTurn } from "./on-finding.ts";
import { requestRun } from "./request-run.ts";
import {
  addReply,
  heldReplies,
  type Reply,
  type ReplyKey,
  replyRunId,
  storedReply,
  updateReply,
} from "./store.ts";

/** All that is known of the reply is in D1, so any copy of this message does what is left. */
export interface ReplyMessage extends ReplyKey {
  kind: "read_reply";
}

/** In one thread, unless Winnow is addressed. */
const MAX_ANSWERS = 3;
/** Longer than a monthly cap can last. */
const HELD_FOR = 35 * DAY;
const MAX_PER_TICK = 100;
const READING_TIMEOUT = 2 * MINUTE;

const WHICH_FINDING =
  "Nothing was recorded, because this names no one finding. Reply in the finding's own thread, or give its number, as in `/feedback F3 down` or `/feedback F3 up fixed`.";

async function enqueue(
  env: Env,
  { repositoryId, number, place, commentId }: ReplyKey,
): Promise<void> {
  const message: ReplyMessage = { kind: "read_reply", repositoryId, number, place, commentId };
  await env.LEARNING.send(message);
}

/** Stored first, so that it outlasts a cap. A second delivery changes nothing. */
export async function queueReply({ db, env }: Install, reply: Reply): Promise<void> {
  await addReply(db, reply);
  await enqueue(env, reply);
}

function commentOf({ commentId: id, place }: Reply): CommentRef {
  return { id, place };
}

async function withReading(
  scope: PullScope,
  reply: Reply,
  finding: Finding | null,
): Promise<Reply> {
  if (reply.intent !== null) return reply;
  const { install, settings, repositoryId } = scope;
  const { db, env } = install;
  const payer = { userId: null, answersPerson: true, repositoryId, runId: replyRunId(reply) };
  const signal = AbortSignal.timeout(READING_TIMEOUT);
  const reading = await draftModel(
    { env, settings, kind: "reply", pullNumber: scope.number, signal, ...payer },
    async (model) =>
      readIntent(model, settings.models, {
        ...(await exchangeOf(scope, reply, finding?.commentId ?? null)),
        finding,
        mayAskForReview: reply.threadId === null || reply.threadId !== finding?.threadId,
      }),
  );
  await updateReply(db, reply, reading);
  return { ...reply, ...reading };
}

async function actOn(turn: ReplyTurn): Promise<void> {
  const { scope, reply: unread } = turn;
  const { findingNumber, threadId, body: text } = unread;
  const read = (): ReturnType<typeof readFindingLog> | null =>
    findingNumber === null ? null : readFindingLog(scope, findingNumber);
  const reply = await withReading(scope, unread, (await read())?.finding ?? null);
  const { intent } = reply;
  const asker = {
    comment: commentOf(reply),
    author: { id: reply.authorId, login: reply.authorLogin },
  };
  if (intent === null || intent === "other") return;
  if (intent === "review") return requestRun(scope, asker, { verb: "review" });

  // Read again, since people may have rated it while the model worked.
  const subject = await read();
  if (subject) return ON_FINDING[intent]({ ...turn, reply }, subject);
  if (intent === "question")
    return requestRun(scope, asker, { verb: "ask", question: { text, threadId } });
  if (intent !== "accept") await turn.answer(WHICH_FINDING);
}

/** Null if Winnow is to stay out of it. */
async function openTurn(scope: PullScope, reply: Reply): Promise<ReplyTurn | null> {
  const { install, repositorySettings } = scope;
  const { threadId, isAddressed } = reply;
  const key = commentKey(commentOf(reply));
  const answerKey = `answer:${key}`;
  if (repositorySettings.mode === "off") return null;
  if (!repositorySettings.replies && reply.intent === null) return null;
  const { length: given } = (await answersOfPull(install.db, scope)).filter(
    (answer) => answer.threadId === threadId && answer.key !== answerKey,
  );
  if (given >= MAX_ANSWERS && !isAddressed) return null;

  const farewell =
    given === MAX_ANSWERS - 1
      ? `\n\nFrom here on, Winnow reads this thread only when a comment mentions \`@${await advertisedHandle(install)}\`.`
      : "";
  return {
    scope,
    reply,
    key,
    answer: (text) => queueAnswer(scope, { threadId, key: answerKey, text: text + farewell }),
    react: () => acknowledge(scope, commentOf(reply), "+1"),
  };
}

/** Only someone who addressed Winnow is told: the others may be talking to each other. */
async function hold(scope: PullScope, reply: Reply, why: string): Promise<void> {
  await updateReply(scope.install.db, reply, { waitsBecause: why });
  if (!reply.isAddressed || reply.waitsBecause !== null) return;
  const text = `**This has to wait.** ${why} Winnow comes back to your comment by itself.`;
  await queueAnswer(scope, {
    threadId: reply.threadId,
    key: `held:${commentKey(commentOf(reply))}`,
    text,
  });
}

/** Reads one stored reply and acts on it. The queue waits out an outage, and cron a cap. */
export async function handleReply(install: Install, message: ReplyMessage): Promise<void> {
  const reply = await storedReply(install.db, message);
  const scope = reply?.isDone === false ? await openInstalledPull(install, message) : null;
  if (!reply || !scope) return;
  try {
    const turn = await openTurn(scope, reply);
    if (turn) await actOn(turn);
  } catch (error) {
    const canWait = error instanceof Fault && ["over_budget", "misconfigured"].includes(error.code);
    if (canWait) return hold(scope, reply, error.message);
    // The queue has it now, and cron must not send a copy with each tick.
    await updateReply(install.db, reply, { waitsBecause: null });
    throw error;
  }
  await updateReply(install.db, reply, { isDone: true, waitsBecause: null });
}

/** For cron. */
export async function retryHeldReplies({ db, env }: Install, now: number): Promise<void> {
  for (const reply of await heldReplies(db, now - HELD_FOR, MAX_PER_TICK))
    await enqueue(env, reply);
}
