import { lastAttempt } from "../learning/decisions/attempts.ts";
import { recordDecisions } from "../learning/decisions/record.ts";
import { reviewsInDoubt } from "../pulls/runs/store.ts";
import type { LeasedScope } from "../pulls/scope.ts";
import { isPosted, postRun } from "./post-run.ts";
import { finishLanded } from "./staging/send.ts";

/**
 * Records the reviews that reached GitHub although their post seemed to fail, and that nobody
 * retried. Until then their findings count as never said, and run `nextRunId` would say them again.
 */
export async function recordLandedPosts(scope: LeasedScope, nextRunId: string): Promise<void> {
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
