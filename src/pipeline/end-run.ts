import { commit, type Statement } from "../platform/database.ts";
import { recordRun, type RunChanges } from "../pulls/runs/store.ts";
import { ledgerOf } from "../spend/ledger-object.ts";
import type { RunJob } from "./job.ts";

export interface Ending extends RunChanges {
  status: "skipped" | "refused" | "failed";
  reason: string;
}

/** Ends a run with nothing to post. What it spent is still recorded. */
export async function endRun(
  job: Pick<RunJob, "install" | "repositoryId" | "number" | "ask">,
  ending: Ending,
  alongside: Statement[] = [],
): Promise<void> {
  const { env, db, variables } = job.install;
  const { costMicros, usage } = await ledgerOf(env).close(job.ask.runId, { complete: false });
  const changes = { ...ending, costMicros, usage, isDry: variables.DRY_RUN };
  await commit(db, [recordRun(db, job, job.ask, changes), ...alongside]);
}
