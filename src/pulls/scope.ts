import type { RepositorySettings, Settings } from "../contract/settings.ts";
import type { RepositoryClient } from "../github/app.ts";
import { getPull, type Head, headOfPull, isSameHead, type Pull } from "../github/pulls.ts";
import type { Install } from "../install/install.ts";
import { type Repository, repositoryById } from "../install/repositories/store.ts";
import { loadRepositorySettings, loadSettings } from "../install/settings/store.ts";
import type { Log } from "../platform/log.ts";
import type { PullKey } from "./run-message.ts";
import { observePull } from "./store.ts";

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
  known?: Settings,
): Promise<PullScope | null> {
  const { db, variables } = install;
  const repository = await repositoryById(db, pull.repositoryId);
  if (!repository || repository.removedAt !== null) return null;
  const settings = known ?? (await loadSettings(db, variables));
  return openPullScope(install, settings, repository, pull.number);
}

/** The pull request as GitHub has it now. Our own copy is brought up to date on the way. */
export async function readPull(scope: PullScope): Promise<Pull> {
  const pull = await getPull(scope.client, scope.number);
  await observePull(scope.install.db, scope.repositoryId, pull);
  return pull;
}

export interface LeasedScope extends PullScope {
  assertLease: () => Promise<void>;
}

export { type Head, isSameHead };

export async function readHead(scope: PullScope, known?: Pull): Promise<Head> {
  return headOfPull(scope.client, known ?? (await readPull(scope)), () => readPull(scope));
}
