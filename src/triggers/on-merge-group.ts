import type { GateResult } from "../contract/api/gate.ts";
import type { Settings } from "../contract/settings.ts";
import { showCheck } from "../findings/gate/check-run.ts";
import { gateModeOf } from "../findings/gate/refresh.ts";
import type { Install } from "../install/install.ts";
import type { Repository } from "../install/repositories/store.ts";
import { loadRepositorySettings } from "../install/settings/store.ts";

const IN_MERGE_QUEUE: GateResult = {
  state: "exempt",
  reason: "The pull requests in this merge-queue commit were each checked on their own.",
  blocking: [],
};

/** A merge queue waits for every required check, so it gets one. */
export async function onMergeGroup(
  install: Install,
  settings: Settings,
  repository: Repository,
  headSha: string,
): Promise<void> {
  const { db, variables } = install;
  const mode = gateModeOf(await loadRepositorySettings(db, settings, repository.id));
  if (mode === null || variables.DRY_RUN) return;
  const check = { headSha, mode, result: IN_MERGE_QUEUE, checkRunId: null };
  await showCheck(install, repository, check);
}
