import { lte } from "drizzle-orm";

import type { Pull } from "../github/pulls.ts";
import type { Database } from "../platform/database.ts";
import { onPull } from "./key.ts";
import type { PullKey } from "./run-message.ts";
import { pullRequests } from "./tables.ts";

export type PullRow = typeof pullRequests.$inferSelect;

export async function observePull(db: Database, repositoryId: number, pull: Pull): Promise<void> {
  const { number, title, state, headSha, baseRef, openedAt, updatedAt, author } = pull;
  const row = {
    repositoryId,
    number,
    title,
    state,
    headSha,
    baseRef,
    openedAt,
    updatedAt,
    authorId: author.id,
    authorLogin: author.login,
  };
  await db
    .insert(pullRequests)
    .values(row)
    .onConflictDoUpdate({
      target: [pullRequests.repositoryId, pullRequests.number],
      set: row,
      setWhere: lte(pullRequests.updatedAt, updatedAt),
    });
}

export function storedPull(db: Database, pull: PullKey): Promise<PullRow | undefined> {
  return db.select().from(pullRequests).where(onPull(pullRequests, pull)).get();
}
