import { sql } from "drizzle-orm";

import type { Database } from "../platform/database.ts";
import { onPull } from "./key.ts";
import type { PullKey } from "./run-message.ts";
import { pauses } from "./tables.ts";

export type PauseRow = typeof pauses.$inferSelect;

/** Deliveries repeat and overtake each other, so the comment that was written last decides. */
export async function recordPause(db: Database, pause: PauseRow): Promise<void> {
  await db
    .insert(pauses)
    .values(pause)
    .onConflictDoUpdate({
      target: [pauses.repositoryId, pauses.number],
      set: pause,
      setWhere: sql`(${pauses.at}, ${pauses.commentId}) < (${pause.at}, ${pause.commentId})`,
    });
}

/** Undefined unless the pull request is paused now. */
export async function pauseOf(db: Database, pull: PullKey): Promise<PauseRow | undefined> {
  const latest = await db.select().from(pauses).where(onPull(pauses, pull)).get();
  return latest?.isPaused ? latest : undefined;
}
