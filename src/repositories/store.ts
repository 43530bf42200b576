import { and, desc, eq, isNull, lte, sql } from "drizzle-orm";

import { commit, type Database, inList } from "../platform/database.ts";
import { repositories } from "./tables.ts";

export type Repository = typeof repositories.$inferSelect;
export type RepositoryFacts = Pick<Repository, "id" | "name" | "installationId" | "isPrivate">;

/** Records that the App could reach these repositories, under these names, at `observedAt`. */
export async function observeRepositories(
  db: Database,
  observed: readonly RepositoryFacts[],
  observedAt: number,
): Promise<void> {
  const statements = observed.map((facts) => {
    const row = { ...facts, lowerName: facts.name.toLowerCase(), removedAt: null, observedAt };
    return db
      .insert(repositories)
      .values(row)
      .onConflictDoUpdate({
        target: repositories.id,
        set: row,
        setWhere: lte(repositories.observedAt, observedAt),
      });
  });
  await commit(db, statements);
}

export async function removeRepositories(
  db: Database,
  which: { installationId: number; ids: readonly number[] | "all" },
  observedAt: number,
): Promise<void> {
  await db
    .update(repositories)
    .set({ removedAt: observedAt, observedAt })
    .where(
      and(
        // After a transfer, the old installation's farewell must not remove it from the new one.
        eq(repositories.installationId, which.installationId),
        which.ids === "all" ? undefined : inList(repositories.id, which.ids),
        lte(repositories.observedAt, observedAt),
      ),
    );
}

export function repositoryById(db: Database, id: number): Promise<Repository | undefined> {
  return db.select().from(repositories).where(eq(repositories.id, id)).get();
}

/** In any letter case. A name that was reused means the repository that has it now. */
export function repositoryByName(db: Database, name: string): Promise<Repository | undefined> {
  return db
    .select()
    .from(repositories)
    .where(eq(repositories.lowerName, name.toLowerCase()))
    .orderBy(sql`${isNull(repositories.removedAt)} desc`, desc(repositories.observedAt))
    .get();
}

/** Removed ones included. */
export function listRepositories(db: Database): Promise<Repository[]> {
  return db.select().from(repositories).orderBy(repositories.lowerName);
}
