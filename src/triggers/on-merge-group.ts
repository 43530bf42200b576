import type { GateVerdict } from "../contract/api/gate.ts";
import type { Settings } from "../contract/settings.ts";
import { showCheck } from "../findings/gate/check-run.ts";
import { gateModeOf } from "../findings/gate/refresh.ts";
import type { Install } from "../install/install.ts";
import type { Repository } from "../install/repositories/store.ts";
import { loadRepositorySettings } from "../install/settings/store.ts";
import { secretValues } from "../platform/variables.ts";

const IN_MERGE_QUEUE: GateVerdict = {
  state: "exempt",
  reason: "The pull requests in this merge-queue commit were each checked on their own.",
  blocking: [],
};

/** A merge queue waits for every required check, so it gets one. */
export async function onMergeGroup(
  { db, env, github, variables }: Install,
  settings: Settings,
  repository: Repository,
  headSha: string,
): Promise<void> {
  const mode = gateModeOf(await loadRepositorySettings(db, settings, repository.id));
  if (mode === null || variables.DRY_RUN) return;
  const check = { headSha, mode, verdict: IN_MERGE_QUEUE, checkRunId: null };
  await showCheck(github.repository(repository), check, secretValues(env));
}
