import { refreshGate } from "../findings/gate/refresh.ts";
import { lastAttempt } from "../learning/decisions/attempts.ts";
import { recordDecisions } from "../learning/decisions/record.ts";
import { LeaseBusy, withLease } from "../pulls/lease.ts";
import { isUnfinished, reviewsInDoubt } from "../pulls/runs/store.ts";
import type { LeasedScope, PullScope } from "../pulls/scope.ts";
import { isPosted, postRun } from "./post-run.ts";
import { finishLanded } from "./staging/send.ts";

/**
 * Records the reviews that reached GitHub although their post seemed to fail, and that nobody
 * retried. Until then their findings count as never said, and run `nextRunId` would say them again.
 */
export async function recordLandedPosts(scope: LeasedScope, nextRunId?: string): Promise<void> {
  const { install } = scope;
  if (install.variables.DRY_RUN) return;
  for (const run of await reviewsInDoubt(install.db, scope)) {
    if (run.id === nextRunId || !(await isPosted(scope, run))) continue;
    const choice = await lastAttempt(install.db, run.id);
    if (choice) {
      await finishLanded(scope, run, choice);
    } else {
      const { decisions, statements } = await postRun(scope, run);
      await recordDecisions(install, decisions, statements);
    }
  }
}

/**
 * People can answer a review as soon as GitHub has it, and its threads are known only once it is
 * recorded. Throws `LeaseBusy` while that is left to a run that is under way.
 */
export async function recordLandedThreads(scope: PullScope): Promise<void> {
  const { db, env, variables } = scope.install;
  if (variables.DRY_RUN) return;
  const onlyReading = { ...scope, assertLease: () => Promise.reject(new LeaseBusy()) };
  for (const run of await reviewsInDoubt(db, scope)) {
    if (!(await isPosted(onlyReading, run))) continue;
    if (isUnfinished(run)) throw new LeaseBusy();
    await withLease(env, scope.settings, scope, (assertLease) =>
      recordLandedPosts({ ...scope, assertLease }),
    );
    return refreshGate(scope);
  }
}
