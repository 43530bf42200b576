import type { ConversationEntry } from "../../contract/reply.ts";
import { type Answer, answersOfPull } from "../../findings/answers/store.ts";
import type { Finding } from "../../findings/store.ts";
import type { Database } from "../../platform/database.ts";
import { isoTime } from "../../platform/time.ts";
import type { PullKey } from "../../pulls/run-message.ts";
import { repliesOfPull, type Reply } from "./store.ts";

function replyEntry(reply: Reply): ConversationEntry {
  return {
    author: { id: reply.authorId, login: reply.authorLogin },
    text: reply.body,
    at: isoTime(reply.at),
    intent: reply.intent,
    waitsBecause: reply.isDone ? null : (reply.waitsBecause ?? "It is queued."),
  };
}

function answerEntry({ text, at, isHeld }: Answer): ConversationEntry {
  const waitsBecause = isHeld ? "DRY_RUN is on, so it is posted once that is off." : null;
  return { author: null, text, at: isoTime(at), intent: null, waitsBecause };
}

/** For each finding's id, what people replied and what Winnow answered, oldest first. */
export async function conversationsOf(
  db: Database,
  pull: PullKey,
  findings: readonly Finding[],
): Promise<Map<string, ConversationEntry[]>> {
  const [replies, answers] = await Promise.all([repliesOfPull(db, pull), answersOfPull(db, pull)]);
  return new Map(
    findings.map(({ id, number, threadId }) => {
      const entries = [
        ...replies.filter(({ findingNumber }) => findingNumber === number).map(replyEntry),
        ...answers.filter((answer) => answer.threadId === threadId).map(answerEntry),
      ];
      return [id, entries.sort((a, b) => a.at.localeCompare(b.at))];
    }),
  );
}
