import { and, desc, eq, isNull, lte, not, sql } from "drizzle-orm";

import type { RepositoryFacts } from "../../github/installations.ts";
import { commit, type Database, inList } from "../../platform/database.ts";
import { repositories } from "./tables.ts";

export type Repository = typeof repositories.$inferSelect;
/** Records all that one installation could reach at `observedAt`. A newer record is left alone. */
export async function storeInstallation(
  db: Database,
  installationId: number,
  listed: readonly RepositoryFacts[],
  observedAt: number,
): Promise<void> {
  const isOlder = lte(repositories.observedAt, observedAt);
  const upserts = listed.map((facts) => {
    const row = { ...facts, lowerName: facts.name.toLowerCase(), removedAt: null, observedAt };
    return db
      .insert(repositories)
      .values(row)
      .onConflictDoUpdate({ target: repositories.id, set: row, setWhere: isOlder });
  });
  const ids = listed.map(({ id }) => id);
  const isUnlisted = and(
    eq(repositories.installationId, installationId),
    isNull(repositories.removedAt),
    not(inList(repositories.id, ids)),
  );
  const removal = db
    .update(repositories)
    .set({ removedAt: observedAt, observedAt })
    .where(and(isUnlisted, isOlder));
  await commit(db, [...upserts, removal]);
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
