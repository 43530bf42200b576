import { eq } from "drizzle-orm";

import type { Settings } from "../../contract/settings.ts";
import type { Install } from "../../install/install.ts";
import {
  listRepositories,
  type Repository,
  repositoryById,
} from "../../install/repositories/store.ts";
import { confirmPrivacy } from "../../install/repositories/sync.ts";
import { repositorySettings } from "../../install/settings/tables.ts";
import type { Database } from "../../platform/database.ts";

/** The repositories whose memory may reach others, and those of them that may reach a public one. */
export async function sharingRepositories(
  db: Database,
  settings: Settings,
): Promise<{ shared: Repository[]; open: Repository[] }> {
  const [all, overrides] = await Promise.all([
    listRepositories(db),
    db.select().from(repositorySettings).where(eq(repositorySettings.key, "shareMemory")),
  ]);
  const shares = new Map(overrides.map(({ repositoryId, value }) => [repositoryId, value]));
  const shared = all.filter(
    ({ id }) => (shares.get(id) ?? settings.repository_defaults.shareMemory) === true,
  );
  // Once the App has lost a repository, nobody tells us if it turns private.
  const open = shared.filter(({ isPrivate, removedAt }) => !isPrivate && removedAt === null);
  return { shared, open };
}

/**
 * The repositories whose memory a review of `repository` may use, itself first. A private one
 * reaches no public one, and one with `shareMemory` off reaches no other at all.
 */
export async function memorySources(
  db: Database,
  settings: Settings,
  repository: Repository,
): Promise<Repository[]> {
  const { shared, open } = await sharingRepositories(db, settings);
  const others = (repository.isPrivate ? shared : open).filter(({ id }) => id !== repository.id);
  return [repository, ...others];
}

/**
 * As `memorySources`, for whatever may be posted. A post cannot be taken back, and the webhook that
 * says a repository turned private, or public, may be late or lost. So GitHub is asked.
 */
export async function confirmedMemorySources(
  install: Install,
  settings: Settings,
  repository: Repository,
): Promise<Repository[]> {
  const { db } = install;
  const sources = await memorySources(db, settings, repository);
  if (sources.length === 1) return sources;
  const reliedOn = sources.filter(
    ({ id, isPrivate, removedAt }) => removedAt === null && (id === repository.id || !isPrivate),
  );
  if (await confirmPrivacy(install, reliedOn)) return sources;
  return memorySources(db, settings, (await repositoryById(db, repository.id)) ?? repository);
}
