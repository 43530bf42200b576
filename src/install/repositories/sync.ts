import {
  listInstallations,
  listInstalledRepositories,
  type RepositoryFacts,
} from "../../github/installations.ts";
import { readPrivacy } from "../../github/repository-batch.ts";
import { HOUR } from "../../platform/time.ts";
import type { Variables } from "../../platform/variables.ts";
import type { Install } from "../install.ts";
import { listRepositories, type Repository, repositoryById, storeInstallation } from "./store.ts";

/** Anyone can install a public App, and would then have reviews at this team's expense. */
export function isAllowedOwner({ ALLOWED_OWNER_IDS }: Variables, accountId: number): boolean {
  return ALLOWED_OWNER_IDS.length === 0 || ALLOWED_OWNER_IDS.includes(accountId);
}

/** Events come late, twice and out of order, so they only prompt us to ask GitHub what is true. */
export async function syncInstallation(install: Install, installationId: number): Promise<void> {
  const observedAt = Date.now();
  const listed = await listInstalledRepositories(install.github, installationId);
  const served = listed.flatMap(({ ownerId, ...facts }) =>
    isAllowedOwner(install.variables, ownerId) ? facts : [],
  );
  await storeInstallation(install.db, installationId, served, observedAt);
}

async function syncEach(install: Install, installationIds: number[]): Promise<void> {
  for (const id of new Set(installationIds)) await syncInstallation(install, id);
}

async function installedRepositories({ db }: Install): Promise<Repository[]> {
  return (await listRepositories(db)).filter(({ removedAt }) => removedAt === null);
}

/** Those that GitHub lists, and those that we know and it may have dropped. */
export async function syncAllInstallations(install: Install): Promise<void> {
  const listed = (await listInstallations(install.github))
    .filter(({ target_id }) => isAllowedOwner(install.variables, target_id))
    .map(({ id }) => id);
  const known = (await installedRepositories(install)).map(({ installationId }) => installationId);
  await syncEach(install, [...listed, ...known]);
}

/** Makes up, within the hour, for any webhook about a repository that was lost. */
export async function syncStaleInstallations(install: Install): Promise<void> {
  const known = await installedRepositories(install);
  const isFresh = known.every(({ observedAt }) => observedAt > Date.now() - HOUR);
  if (known.length === 0 || !isFresh) await syncAllInstallations(install);
}

/** Asks GitHub whether each is as private as we stored, and stores what it finds. True if all are. */
export async function confirmPrivacy(
  install: Install,
  repositories: readonly Repository[],
): Promise<boolean> {
  const privacy = await readPrivacy(install.github, repositories);
  const outdated = repositories
    .filter(({ id, isPrivate }) => privacy.get(id) !== isPrivate)
    .map(({ installationId }) => installationId);
  await syncEach(install, outdated);
  return outdated.length === 0;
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
