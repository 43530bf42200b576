import type { Settings } from "../../contract/settings.ts";
import type { Severity } from "../../contract/vocabulary.ts";
import { defaultBranch } from "../../github/branches.ts";
import { loadPolicy } from "../../guidance/gather.ts";
import { enforcedSeverities } from "../../guidance/policy/policy.ts";
import type { Install } from "../../install/install.ts";
import type { Repository } from "../../install/repositories/store.ts";
import { loadRepositorySettings } from "../../install/settings/store.ts";
import type { Database } from "../../platform/database.ts";
import { type Learning, statusOf } from "../learnings/learning.ts";
import { learningsTaughtBy } from "../learnings/queries.ts";
import type { Ask, KnownLearning } from "./evidence.ts";
import { isManaged } from "./writer.ts";

/** One repository, with all that the steps of the learning job need. */
export interface LearningJob {
  install: Install;
  settings: Settings;
  repository: Repository;
  requestId: string;
  /** Admits the job to the ledger, and gives `work` its model. Null if no usable answer came. */
  metered<Result>(work: (ask: Ask) => Promise<Result>): Promise<Result | null>;
}

function knownLearning(learning: Learning): KnownLearning {
  const { id, kind, scope, sources, trial: record } = learning;
  const status = statusOf(learning, Date.now());
  const state = status === "active" || status === "candidate" ? status : "stopped";
  // Nobody stopped one that expired, so new evidence may teach the same again.
  const text = status === "expired" ? "" : learning.text;
  return { id, kind, scope, text, state, sources, record, isManaged: isManaged(learning) };
}

/** Only what this repository taught, so that no other's words can end up in its learnings. */
export async function knownLearnings(db: Database, repositoryId: number): Promise<KnownLearning[]> {
  return (await learningsTaughtBy(db, repositoryId)).map(knownLearning);
}

/** The severities that fail the gate on the default branch. */
export async function blockingSeverities({
  install,
  settings,
  repository,
}: Pick<LearningJob, "install" | "settings" | "repository">): Promise<Severity[]> {
  const client = install.github.repository(repository);
  const [baseRef, repositorySettings] = await Promise.all([
    defaultBranch(client),
    loadRepositorySettings(install.db, settings, repository.id),
  ]);
  const policy = await loadPolicy(install, { repository, client, repositorySettings, baseRef });
  return enforcedSeverities(repositorySettings, policy);
}
