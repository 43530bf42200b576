import { gateCheckOf } from "../../findings/gate/store.ts";
import { type ListedPull, recentOpenPulls } from "../../github/pulls.ts";
import type { Install } from "../../install/install.ts";
import { listRepositories } from "../../install/repositories/store.ts";
import { loadSettings } from "../../install/settings/store.ts";
import { DAY, MINUTE } from "../../platform/time.ts";
import { newAsk } from "../../pulls/ask.ts";
import { pullRequestObject, submitAsk } from "../../pulls/lease.ts";
import { headsReviewed } from "../../pulls/runs/store.ts";
import { openPullScope, type PullScope } from "../../pulls/scope.ts";

/** As in wrangler.toml. */
const TICK = 10 * MINUTE;
/** Each costs a request to GitHub, so a larger install takes its repositories in turns. */
const REPOSITORIES_PER_TICK = 30;
const MAX_ASKS_PER_TICK = 20;
/** A new install would otherwise pay to review every pull request that a team has left open. */
const STALE_AFTER = 7 * DAY;

async function askIfMissed(scope: PullScope, { number, headSha }: ListedPull): Promise<boolean> {
  const { db, env } = scope.install;
  const pull = { repositoryId: scope.repositoryId, number };
  const heads = await headsReviewed(db, pull);
  if (heads.includes(headSha) || (await gateCheckOf(db, { ...pull, headSha }))) return false;
  if (await pullRequestObject(env, pull).isBusy()) return false;
  // Whether it is to be reviewed at all is judged when the run is claimed, as for a delivery.
  const ask = newAsk({ verb: "review", cause: heads.length > 0 ? "push" : "opened" });
  const runId = await submitAsk(env, scope.settings, { pull, key: `missed:${headSha}`, ask });
  if (runId) scope.log.info("run.asked", { run: runId, pull: number, cause: "missed" });
  return runId !== null;
}

/** Asks for a review of open pull requests whose head has no run and no check. */
export async function findMissedPulls(install: Install, now: number): Promise<void> {
  const settings = await loadSettings(install.db, install.variables);
  const installed = (await listRepositories(install.db)).filter((each) => each.removedAt === null);
  const turns = Math.ceil(installed.length / REPOSITORIES_PER_TICK);
  const due = installed.filter((_, index) => index % turns === Math.floor(now / TICK) % turns);
  let asks = 0;
  for (const repository of due) {
    const scope = await openPullScope(install, settings, repository, 0);
    if (scope.repositorySettings.mode === "off") continue;
    const pulls = await recentOpenPulls(scope.client).catch((error: unknown) => {
      scope.log.error("pulls.unlisted", error);
      return [];
    });
    for (const pull of pulls) {
      if (pull.isDraft || pull.updatedAt < now - STALE_AFTER) continue;
      if (await askIfMissed(scope, pull)) asks += 1;
      if (asks === MAX_ASKS_PER_TICK) return;
    }
  }
}
