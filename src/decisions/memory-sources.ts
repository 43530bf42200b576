import { eq } from "drizzle-orm";

import type { Settings } from "../contract/settings.ts";
import type { Database } from "../platform/database.ts";
import { listRepositories, type Repository } from "../repositories/store.ts";
import { repositorySettings } from "../settings/tables.ts";

/**
 * The repositories whose memory a review of `repository` may use, itself first. A private one
 * reaches no public one, and one with `shareMemory` off reaches no other at all.
 */
export async function memorySources(
  db: Database,
  settings: Settings,
  repository: Repository,
): Promise<Repository[]> {
  const [all, overrides] = await Promise.all([
    listRepositories(db),
    db.select().from(repositorySettings).where(eq(repositorySettings.key, "shareMemory")),
  ]);
  const shares = new Map(overrides.map(({ repositoryId, value }) => [repositoryId, value]));
  const others = all.filter(({ id, isPrivate, removedAt }) => {
    // Once the App has lost a repository, nobody tells us if it turns private.
    const mayBePrivate = isPrivate || removedAt !== null;
    if (id === repository.id || (mayBePrivate && !repository.isPrivate)) return false;
    return (shares.get(id) ?? settings.repository_defaults.shareMemory) === true;
  });
  return [repository, ...others];
}
