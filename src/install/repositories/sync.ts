import { listInstalledRepositories, type RepositoryFacts } from "../../github/installations.ts";
import type { Install } from "../install.ts";
import { type Repository, repositoryById, storeInstallation } from "./store.ts";

/** Events come late, twice and out of order, so they only prompt us to ask GitHub what is true. */
export async function syncInstallation(install: Install, installationId: number): Promise<void> {
  const observedAt = Date.now();
  const listed = await listInstalledRepositories(install.github, installationId);
  await storeInstallation(install.db, installationId, listed, observedAt);
}

function agrees(stored: Repository, facts: RepositoryFacts): boolean {
  return (
    stored.removedAt === null &&
    stored.name === facts.name &&
    stored.isPrivate === facts.isPrivate &&
    stored.installationId === facts.installationId
  );
}

/** The repository that an event names. Undefined if the App cannot reach it any more. */
export async function currentRepository(
  install: Install,
  facts: RepositoryFacts,
): Promise<Repository | undefined> {
  const stored = await repositoryById(install.db, facts.id);
  if (stored && agrees(stored, facts)) return stored;
  await syncInstallation(install, facts.installationId);
  const synced = await repositoryById(install.db, facts.id);
  return synced?.removedAt === null ? synced : undefined;
}
