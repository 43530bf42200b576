import { and, eq, gt, sql } from "drizzle-orm";

import type { Database } from "../../platform/database.ts";
import { onPull } from "../../pulls/key.ts";
import type { PullKey } from "../../pulls/run-message.ts";
import { answers } from "./tables.ts";

export type Answer = typeof answers.$inferSelect;

export async function addAnswer(db: Database, answer: Answer): Promise<void> {
  await db.insert(answers).values(answer).onConflictDoNothing();
}

export function answersOfPull(db: Database, pull: PullKey): Promise<Answer[]> {
  return db.select().from(answers).where(onPull(answers, pull)).orderBy(answers.at);
}

export async function setHeld(
  db: Database,
  answer: PullKey & { key: string },
  isHeld: boolean,
): Promise<void> {
  await db
    .update(answers)
    .set({ isHeld })
    .where(and(onPull(answers, answer), eq(answers.key, answer.key)));
}

export function heldAnswers(db: Database, since: number, limit: number): Promise<Answer[]> {
  return db
    .select()
    .from(answers)
    .where(and(sql`is_held = 1`, gt(answers.at, since)))
    .orderBy(answers.at)
    .limit(limit);
}
