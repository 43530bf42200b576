import type { Review } from "../../../engine/outcome.ts";
import { endEmptiedRuns } from "../../../findings/emptied-runs.ts";
import { type Entry, isOffer } from "../../../findings/reconcile.ts";
import type { Statement } from "../../../platform/database.ts";
import { updateRun } from "../../../pulls/runs/store.ts";
import type { Plan, RunJob } from "../../job.ts";

/** A staged round waits for a person only if it has something to post, and then in place of others. */
export function settleWaiting(
  job: RunJob,
  plan: Plan,
  review: Review,
  entries: Entry[],
): Statement[] {
  if (!plan.isStaged) return [];
  const { install, repositoryId, number, ask } = job;
  const hasNews = entries.some((entry) => isOffer(entry) || entry.role === "fixed");
  const run = { id: ask.runId, repositoryId, number, verb: ask.verb };
  if (hasNews || !plan.baseline || review.shortfall !== null || ask.by !== null) {
    return endEmptiedRuns(install.db, { ...run, createdAt: Date.now() });
  }
  const reason = "It found nothing new, so there is nothing to post.";
  return [
    updateRun(install.db, ask.runId, { status: "skipped", reason }),
    // It takes nobody's place, but the findings of others may have gone out of date.
    ...endEmptiedRuns(install.db, { ...run, createdAt: 0 }),
  ];
}
