import { gateModeOf, isGateOff, refreshGate } from "../../findings/gate/refresh.ts";
import { type GateCheck, openPullsWithChecks } from "../../findings/gate/store.ts";
import type { Install } from "../../install/install.ts";
import { listRepositories } from "../../install/repositories/store.ts";
import { loadSettings } from "../../install/settings/store.ts";
import { pullRequestObject } from "../../pulls/lease.ts";
import { openPullScope, type PullScope, readPull } from "../../pulls/scope.ts";

const MAX_REFRESHES = 40;

function isUpToDate(check: GateCheck | null, { repositorySettings }: PullScope): boolean {
  const mode = gateModeOf(repositorySettings);
  if (!check) return mode === null;
  const { state, isOff = false } = check.result;
  const fitsSettings =
    isOff === isGateOff(repositorySettings) && check.mode === (mode ?? check.mode);
  return check.isShown && state !== "waiting" && fitsSettings;
}

async function refreshGates(install: Install, mayWait: typeof isUpToDate): Promise<void> {
  const { db, env, variables } = install;
  if (variables.DRY_RUN) return;
  const settings = await loadSettings(db, variables);
  const open = Map.groupBy(await openPullsWithChecks(db), ({ pull }) => pull.repositoryId);
  let refreshes = 0;
  for (const repository of await listRepositories(db)) {
    const pulls = open.get(repository.id);
    if (!pulls || repository.removedAt !== null) continue;
    const shared = await openPullScope(install, settings, repository, 0);
    for (const { pull, check } of pulls) {
      if (mayWait(check, shared)) continue;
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

/** Mends checks that GitHub failed to take, and those made before `gate` or `mode` changed. */
export function mendGates(install: Install): Promise<void> {
  return refreshGates(install, isUpToDate);
}

/** For a saved setting. A head with no check may be a missed one, which cron must review first. */
export function mendGatesNow(install: Install): Promise<void> {
  return refreshGates(
    install,
    (check, scope) => isUpToDate(check, scope) || !(check || isGateOff(scope.repositorySettings)),
  );
}
