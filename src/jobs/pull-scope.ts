import type { RepositorySettings, Settings } from "../contract/settings.ts";
import type { RepositoryClient } from "../github/app.ts";
import { getPull, type Pull } from "../github/pulls.ts";
import type { Log } from "../platform/log.ts";
import type { PullKey } from "../pull-request/run-message.ts";
import { observePull } from "../pull-request/store.ts";
import { type Repository, repositoryById } from "../repositories/store.ts";
import { loadRepositorySettings, loadSettings } from "../settings/store.ts";
import type { Install } from "./install.ts";

/** One pull request, with all that work on it needs. */
export interface PullScope extends PullKey {
  install: Install;
  settings: Settings;
  repository: Repository;
  repositorySettings: RepositorySettings;
  client: RepositoryClient;
  log: Log;
}

export async function openPullScope(
  install: Install,
  settings: Settings,
  repository: Repository,
  number: number,
): Promise<PullScope> {
  return {
    install,
    settings,
    repository,
    repositoryId: repository.id,
    number,
    repositorySettings: await loadRepositorySettings(install.db, settings, repository.id),
    client: install.github.repository(repository),
    log: install.log.with({ repository: repository.id, pull: number }),
  };
}

/** For a queued job. Null once the App has lost the repository. */
export async function openInstalledPull(
  install: Install,
  pull: PullKey,
): Promise<PullScope | null> {
  const { db, variables } = install;
  const repository = await repositoryById(db, pull.repositoryId);
  if (!repository || repository.removedAt !== null) return null;
  return openPullScope(install, await loadSettings(db, variables), repository, pull.number);
}

/** The pull request as GitHub has it now. Our own copy is brought up to date on the way. */
export async function readPull(scope: PullScope): Promise<Pull> {
  const pull = await getPull(scope.client, scope.number);
  await observePull(scope.install.db, scope.repositoryId, pull);
  return pull;
}
