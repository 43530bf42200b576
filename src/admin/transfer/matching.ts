import type { ExportedRepository, RepositoryMatch } from "../../contract/api/transfer.ts";
import type { Repository } from "../../install/repositories/store.ts";
import { repositories } from "../../install/repositories/tables.ts";
import type { Database, Statement } from "../../platform/database.ts";

/** Each exported id and its id here: the same, unless only the name is known. No two share one. */
export function matchRepositories(
  exported: readonly ExportedRepository[],
  known: readonly Pick<Repository, "id" | "lowerName" | "removedAt">[],
): Map<number, number> {
  const knownIds = new Set(known.map(({ id }) => id));
  const exportedIds = new Set(exported.map(({ id }) => id));
  const unclaimed = known.filter(({ id, removedAt }) => removedAt === null && !exportedIds.has(id));
  const byName = new Map(unclaimed.map(({ lowerName, id }) => [lowerName, id]));
  // Ids rise with time, so a name that was reused goes to its latest holder.
  const pairs = exported
    .toSorted((a, b) => b.id - a.id)
    .map(({ id, name }): [number, number] => {
      if (knownIds.has(id)) return [id, id];
      const namesake = byName.get(name.toLowerCase());
      byName.delete(name.toLowerCase());
      return [id, namesake ?? id];
    });
  return new Map(pairs);
}

/** Lists it as one that the App has lost, so that installing the App on it brings all of it back. */
export function holdPlace(db: Database, repository: ExportedRepository, now: number): Statement {
  const lowerName = repository.name.toLowerCase();
  return db
    .insert(repositories)
    .values({ ...repository, lowerName, installationId: 0, removedAt: now, observedAt: 0 })
    .onConflictDoNothing();
}

export function describeMatches(
  exported: readonly ExportedRepository[],
  ids: ReadonlyMap<number, number>,
  known: readonly Repository[],
): RepositoryMatch[] {
  const installed = known.filter(({ removedAt }) => removedAt === null);
  const names = new Map(installed.map(({ id, name }) => [id, name]));
  return exported.map(({ id, name }) => {
    const here = ids.get(id) ?? id;
    return { name, installedAs: names.get(here) ?? null, matchedBy: here === id ? "id" : "name" };
  });
}
