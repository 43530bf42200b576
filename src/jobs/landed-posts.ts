import { lastAttempt } from "../decisions/attempts.ts";
import { isPublished } from "../publish/is-published.ts";
import { reviewsInDoubt } from "../runs/store.ts";
import { recordDecisions } from "./decide.ts";
import { type LeasedScope, postRun, publishTarget } from "./post-run.ts";
import { finishLanded } from "./staging/send.ts";

/**
 * Records the reviews that reached GitHub although their post seemed to fail, and that nobody
 * retried. Until then their findings count as never said, and run `nextRunId` would say them again.
 */
export async function recordLandedPosts(scope: LeasedScope, nextRunId: string): Promise<void> {
  const { install } = scope;
  if (install.variables.DRY_RUN) return;
  for (const run of await reviewsInDoubt(install.db, scope)) {
    if (run.id === nextRunId || !(await isPublished(publishTarget(scope, true), run))) continue;
    const choice = await lastAttempt(install.db, run.id);
    if (choice) {
      await finishLanded(scope, run, choice);
    } else {
      const { decisions, statements } = await postRun(scope, run);
      await recordDecisions(install, decisions, statements);
    }
  }
}
