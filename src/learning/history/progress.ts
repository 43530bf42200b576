import { and, eq } from "drizzle-orm";

import { type Database, inList, type Statement } from "../../platform/database.ts";
import { historyImports } from "./tables.ts";

export type Progress = typeof historyImports.$inferSelect;

export function progressOf(db: Database, repositoryIds: number[]): Promise<Progress[]> {
  return db.select().from(historyImports).where(inList(historyImports.repositoryId, repositoryIds));
}

export function newProgress(repositoryId: number, since: number, now: number): Progress {
  const nothing = { page: 1, lastPull: 0, pulls: 0, threads: 0, imported: 0 };
  const replies = { budgetMicros: 0, repliesRead: 0, threadsUnread: 0 };
  const times = { since, resumesAt: null, startedAt: now, updatedAt: now };
  return { repositoryId, status: "running", error: null, ...nothing, ...replies, ...times };
}

export function saveProgress(db: Database, progress: Progress): Statement {
  return db
    .insert(historyImports)
    .values(progress)
    .onConflictDoUpdate({ target: historyImports.repositoryId, set: progress });
}

/** Only while the import is still where `from` says: a repeated step must not count twice. */
export function advanceProgress(
  db: Database,
  from: Progress,
  changes: Partial<Progress>,
): Statement {
  const { repositoryId, startedAt, page, lastPull } = historyImports;
  return db
    .update(historyImports)
    .set({ ...changes, updatedAt: Date.now() })
    .where(
      and(
        eq(repositoryId, from.repositoryId),
        eq(startedAt, from.startedAt),
        eq(page, from.page),
        eq(lastPull, from.lastPull),
      ),
    );
}
