import type { Policy } from "../contract/guidance.ts";
import type { RepositorySettings, Settings } from "../contract/settings.ts";
import type { Account, Verb } from "../contract/vocabulary.ts";
import type { RepositoryClient } from "../github/app.ts";
import { branchTip } from "../github/branches.ts";
import type { Install } from "../install/install.ts";
import { Fault } from "../platform/fault.ts";
import { assembleGuidance, type TouchedFile } from "./assemble.ts";
import { cachedFiles } from "./files/cache.ts";
import type { GatheredGuidance } from "./gathered.ts";
import { readInstallGuidance } from "./install-guidance.ts";
import { readFromLibrary } from "./library/library.ts";
import { installLibrary } from "./library/store.ts";
import { resolvePolicy } from "./policy/policy.ts";
import { NO_FILES, type RepositoryFiles } from "./repository-files.ts";

export interface BaseBranch {
  repository: { id: number; name: string };
  client: RepositoryClient;
  repositorySettings: RepositorySettings;
  baseRef: string;
}

export interface GuidanceRequest extends BaseBranch {
  settings: Settings;
  verb: Verb;
  /** All of the pull request, not only what is new in this round. */
  changed: readonly TouchedFile[];
  askedBy: Account | null;
  authorId: number | null;
}

/** The guidance files at the branch's tip. Throws only what a retry may mend. */
export async function loadRepositoryFiles(
  install: Install,
  base: BaseBranch,
): Promise<RepositoryFiles> {
  try {
    const { client, repository, repositorySettings } = base;
    const commit = {
      client,
      repositoryId: repository.id,
      sha: await branchTip(client, base.baseRef),
    };
    return await cachedFiles(install.env.BUCKET, commit, repositorySettings);
  } catch (error) {
    if (!(error instanceof Fault) || error.retryable) throw error;
    const warning = `No guidance file could be read from ${base.baseRef}. ${error.message}`;
    return { ...NO_FILES, warnings: [warning], isComplete: false };
  }
}

export async function gatherGuidance(
  install: Install,
  request: GuidanceRequest,
): Promise<GatheredGuidance> {
  const { repository, verb, changed } = request;
  const [files, fromInstall] = await Promise.all([
    loadRepositoryFiles(install, request),
    readInstallGuidance(install, { ...request, askedById: request.askedBy?.id ?? null }),
  ]);
  for (const warning of files.warnings) {
    // A warning opens with its file's path, and may go on to quote the file, which a log must not.
    const [file] = files.isComplete ? warning.split(/:? /, 1) : [];
    install.log.warn("guidance.unreadable", { repository: repository.id, file });
  }
  const library = installLibrary(install.db);
  return assembleGuidance({ verb, changed, files, install: fromInstall, library });
}

export async function loadPolicy(install: Install, base: BaseBranch): Promise<Policy> {
  const { config } = await loadRepositoryFiles(install, base);
  return resolvePolicy(base.repositorySettings, config);
}

/** A library skill's body, or one of its references. Null if `skills.paths` allows no such thing. */
export function readLibrary(
  { db }: Install,
  settings: Settings,
  request: { skill: string; reference: string | null },
  excluded?: readonly string[],
): Promise<string | null> {
  return readFromLibrary(installLibrary(db), settings.skills.paths, request, excluded);
}
