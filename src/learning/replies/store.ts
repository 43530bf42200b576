import type { Database } from "../../platform/database.ts";
import { onPull } from "../../pulls/key.ts";
import type { PullKey } from "../../pulls/run-message.ts";
import { answers, replies } from "./tables.ts";

export type Reply = typeof replies.$inferSelect;
export type Answer = typeof answers.$inferSelect;

export function repliesOfPull(db: Database, pull: PullKey): Promise<Reply[]> {
  return db
    .select()
    .from(replies)
    .where(onPull(replies, pull))
    .orderBy(replies.at, replies.commentId);
}

export function answersOfPull(db: Database, pull: PullKey): Promise<Answer[]> {
  return db.select().from(answers).where(onPull(answers, pull)).orderBy(answers.at);
}
