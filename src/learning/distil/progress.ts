import { eq, lte } from "drizzle-orm";

import type { Database } from "../../platform/database.ts";
import { distillations } from "./tables.ts";

export type Progress = Omit<typeof distillations.$inferSelect, "repositoryId">;

const NOTHING_READ: Progress = { round: 0, rejectionsRead: [], missesRead: [], retryAt: null };

export async function progressOf(db: Database, repositoryId: number): Promise<Progress> {
  const isOwn = eq(distillations.repositoryId, repositoryId);
  return (await db.select().from(distillations).where(isOwn).get()) ?? NOTHING_READ;
}

export async function saveProgress(
  db: Database,
  repositoryId: number,
  set: Partial<Progress>,
): Promise<void> {
  await db
    .insert(distillations)
    .values({ repositoryId, ...set })
    .onConflictDoUpdate({ target: distillations.repositoryId, set });
}

export async function dueForRetry(db: Database, now: number): Promise<number[]> {
  const { repositoryId, retryAt } = distillations;
  const due = await db.select({ repositoryId }).from(distillations).where(lte(retryAt, now));
  return due.map((row) => row.repositoryId);
}
