import { gateModeOf, refreshGate } from "../../findings/gate/refresh.ts";
import { openPullsWithChecks } from "../../findings/gate/store.ts";
import type { Install } from "../../install/install.ts";
import { listRepositories } from "../../install/repositories/store.ts";
import { loadSettings } from "../../install/settings/store.ts";
import { pullRequestObject } from "../../pulls/lease.ts";
import { openPullScope, readPull } from "../../pulls/scope.ts";

const MAX_REFRESHES = 40;

/** Mends checks that GitHub failed to take, and those made before the gate's mode changed. */
export async function mendGates(install: Install): Promise<void> {
  const { db, env, variables } = install;
  if (variables.DRY_RUN) return;
  const settings = await loadSettings(db, variables);
  const open = Map.groupBy(await openPullsWithChecks(db), ({ pull }) => pull.repositoryId);
  let refreshes = 0;
  for (const repository of await listRepositories(db)) {
    const pulls = open.get(repository.id);
    if (!pulls || repository.removedAt !== null) continue;
    const shared = await openPullScope(install, settings, repository, 0);
    const mode = gateModeOf(shared.repositorySettings);
    if (mode === null) continue;
    for (const { pull, check } of pulls) {
      if (check?.isShown && check.mode === mode && check.verdict.state !== "waiting") continue;
      // Its run will rule on the gate.
      if (await pullRequestObject(env, pull).isBusy()) continue;
      if (refreshes === MAX_REFRESHES) return;
      refreshes += 1;
      const scope = { ...shared, number: pull.number };
      await readPull(scope)
        .then(() => refreshGate(scope))
        .catch((error: unknown) => install.log.error("gate.setback", error, { pull: pull.number }));
    }
  }
}
