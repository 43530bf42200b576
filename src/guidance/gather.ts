import type { Policy } from "../contract/guidance.ts";
import type { RepositorySettings, Settings } from "../contract/settings.ts";
import type { Account, Verb } from "../contract/vocabulary.ts";
import type { RepositoryClient } from "../github/app.ts";
import { branchTip } from "../github/branches.ts";
import { githubCode } from "../github/code-source.ts";
import type { Install } from "../install/install.ts";
import { Fault } from "../platform/fault.ts";
import { assembleGuidance } from "./assemble.ts";
import type { GatheredGuidance } from "./gathered.ts";
import { readInstallGuidance } from "./install-guidance.ts";
import { readFromLibrary } from "./library/library.ts";
import { installLibrary } from "./library/store.ts";
import { resolvePolicy } from "./policy/policy.ts";
import { NO_FILES, readRepositoryFiles, type RepositoryFiles } from "./repository-files.ts";

export interface BaseBranch {
  repository: { id: number; name: string };
  client: RepositoryClient;
  repositorySettings: RepositorySettings;
  baseRef: string;
}

export interface GuidanceRequest extends BaseBranch {
  settings: Settings;
  verb: Verb;
  /** All of the pull request, with the previous paths of renames. */
  changedPaths: readonly string[];
  askedBy: Account | null;
  authorId: number | null;
}

/** Raise it when `RepositoryFiles` or a parser changes, so that a deploy reads no stale result. */
const CACHE_FORMAT = 2;

async function cachedFiles({ env }: Install, base: BaseBranch): Promise<RepositoryFiles> {
  const { agentFiles } = base.repositorySettings;
  const sha = await branchTip(base.client, base.baseRef);
  const name = `guidance-${CACHE_FORMAT}${agentFiles ? "-with-agent-files" : ""}.json`;
  const key = `snapshots/${base.repository.id}/${sha}/${name}`;
  const cached = await env.BUCKET.get(key);
  if (cached) return cached.json<RepositoryFiles>();
  const files = await readRepositoryFiles(githubCode(base.client, sha), { agentFiles });
  if (files.isComplete) await env.BUCKET.put(key, JSON.stringify(files));
  return files;
}

/** The guidance files at the branch's tip. Throws only what a retry may mend. */
export async function loadRepositoryFiles(
  install: Install,
  base: BaseBranch,
): Promise<RepositoryFiles> {
  try {
    return await cachedFiles(install, base);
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
  const { repository, verb, changedPaths } = request;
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
  return assembleGuidance({ verb, changedPaths, files, install: fromInstall, library });
}

export async function loadPolicy(install: Install, base: BaseBranch): Promise<Policy> {
  const { policy } = await loadRepositoryFiles(install, base);
  return resolvePolicy(base.repositorySettings, policy?.stated);
}

/** A library skill's body, or one of its references. Null if `skills.paths` allows no such thing. */
export function readLibrary(
  { db }: Install,
  settings: Settings,
  skill: string,
  reference: string | null,
): Promise<string | null> {
  return readFromLibrary(installLibrary(db), settings.skills.paths, { skill, reference });
}
