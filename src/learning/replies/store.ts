import { and, eq, gt, isNotNull, type SQL, sql } from "drizzle-orm";

import type { Database } from "../../platform/database.ts";
import { onPull } from "../../pulls/key.ts";
import type { PullKey } from "../../pulls/run-message.ts";
import { replies } from "./tables.ts";

export type Reply = typeof replies.$inferSelect;
export type ReplyKey = Pick<Reply, "repositoryId" | "number" | "place" | "commentId">;

function isReply(key: ReplyKey): SQL | undefined {
  const { place, commentId } = replies;
  return and(onPull(replies, key), eq(place, key.place), eq(commentId, key.commentId));
}

export async function addReply(db: Database, reply: Reply): Promise<void> {
  await db.insert(replies).values(reply).onConflictDoNothing();
}

export async function updateReply(
  db: Database,
  key: ReplyKey,
  changes: Partial<Reply>,
): Promise<void> {
  await db.update(replies).set(changes).where(isReply(key));
}

export function storedReply(db: Database, key: ReplyKey): Promise<Reply | undefined> {
  return db.select().from(replies).where(isReply(key)).get();
}

export function repliesOfPull(db: Database, pull: PullKey): Promise<Reply[]> {
  return db
    .select()
    .from(replies)
    .where(onPull(replies, pull))
    .orderBy(replies.at, replies.commentId);
}

export function heldReplies(db: Database, since: number, limit: number): Promise<Reply[]> {
  return db
    .select()
    .from(replies)
    .where(and(sql`is_done = 0`, isNotNull(replies.waitsBecause), gt(replies.at, since)))
    .orderBy(replies.at)
    .limit(limit);
}

/** Reading a reply and answering it share one ledger row, and so one run's cap. */
export function replyRunId({ repositoryId, place, commentId }: ReplyKey): string {
  return `reply-${repositoryId}-${place}-${commentId}`;
}
