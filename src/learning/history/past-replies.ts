import type { Settings } from "../../contract/settings.ts";
import { type ReplyIntent, readIntent } from "../../engine/replies/intent.ts";
import type { PastThread } from "../../github/history.ts";
import type { ReviewComment } from "../../github/pulls.ts";
import type { User } from "../../github/user.ts";
import type { Install } from "../../install/install.ts";
import { Fault } from "../../platform/fault.ts";
import { MINUTE } from "../../platform/time.ts";
import type { RunJournal } from "../../pulls/runs/journal.ts";
import { draftModel } from "../../spend/draft-model.ts";
import { toUsd } from "../../spend/money.ts";
import type { Progress } from "./progress.ts";

/** The latest reply in a past thread that says something about its first comment. */
export interface PastReply extends ReplyIntent {
  author: User;
  body: string;
}

interface Reader {
  install: Install;
  settings: Settings;
  progress: Progress;
  /** Keeps each reading, so that neither a retry nor a second import pays for it again. */
  journal: RunJournal;
  isTrusted(user: User): Promise<boolean>;
}

const MAX_READINGS_OF_A_THREAD = 3;
const READING_TIMEOUT = 2 * MINUTE;

/** The whole import is one run in the ledger, and its budget is that run's cap. */
function read(
  { install: { env }, settings, progress }: Reader,
  thread: PastThread,
  earlier: readonly ReviewComment[],
  reply: ReviewComment,
): Promise<ReplyIntent> {
  const { repositoryId, startedAt, budgetMicros } = progress;
  const budget = { ...settings.budget, run_usd: toUsd(budgetMicros) };
  const payer = { userId: null, repositoryId, runId: `import-${repositoryId}-${startedAt}` };
  const signal = AbortSignal.timeout(READING_TIMEOUT);
  return draftModel(
    { env, settings: { ...settings, budget }, kind: "reply", signal, ...payer },
    (model) =>
      readIntent(model, settings.models, {
        finding: { title: "", body: thread.body },
        earlier: earlier.map(({ author, body }) => ({ author: author.login, body })),
        reply: { author: reply.author.login, body: reply.body },
        mayAskForReview: false,
      }),
  );
}

/** Reads from the last reply back, until one rejects the comment, accepts it or calls it fixed. */
export async function readPastReplies(
  reader: Reader,
  thread: PastThread,
  replies: readonly ReviewComment[],
): Promise<{ reply: PastReply | null; readings: number; isCutShort: boolean }> {
  let readings = 0;
  try {
    for (const [index, comment] of [...replies.entries()].toReversed()) {
      const { id, author, body } = comment;
      if (readings === MAX_READINGS_OF_A_THREAD) break;
      if (author.id === thread.author?.id || !(await reader.isTrusted(author))) continue;
      const reading = await reader.journal.once(`reply-${id}`, () =>
        read(reader, thread, replies.slice(0, index), comment),
      );
      readings += 1;
      if (["reject", "accept", "fixed"].includes(reading.intent)) {
        return { reply: { ...reading, author, body }, readings, isCutShort: false };
      }
    }
  } catch (error) {
    if (!(error instanceof Fault && error.code === "over_budget")) throw error;
    return { reply: null, readings, isCutShort: true };
  }
  return { reply: null, readings, isCutShort: false };
}
