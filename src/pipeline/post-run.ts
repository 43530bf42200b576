import { endEmptiedRuns } from "../findings/emptied-runs.ts";
import { publishTarget } from "../findings/publish/target.ts";
import { recordDecisions } from "../learning/decisions/record.ts";
import { commit } from "../platform/database.ts";
import { Fault } from "../platform/fault.ts";
import { markBaselineStaged } from "../pulls/baseline.ts";
import { isUnfinished, type Run, runById, updateRun } from "../pulls/runs/store.ts";
import { type Head, type LeasedScope, openInstalledPull } from "../pulls/scope.ts";
import type { RunJob } from "./job.ts";
import { verbOf } from "./verbs/table.ts";
import type { Posted, PostOptions } from "./verbs/verb.ts";

/** Whether GitHub has a run's post, which it may even if the post seemed to fail. */
export function isPosted(scope: LeasedScope, run: Run): Promise<boolean> {
  return verbOf(run.verb).isPosted(publishTarget(scope, true), run.id);
}

/** Posts a run's stored output. It calls no model, and repeating it posts nothing twice. */
export async function postRun(
  scope: LeasedScope,
  run: Run,
  options: PostOptions = {},
): Promise<Posted> {
  const { headSha, output } = run;
  if (!output || !headSha) throw new Fault("conflict", "This run has nothing to post.");
  const posted = await verbOf(run.verb).post(scope, { ...run, headSha, output }, options);
  const markPosted = updateRun(scope.install.db, run.id, {
    status: "posted",
    url: posted.url,
    postedBy: options.chosen?.by ?? null,
    reason: null,
    isDry: false,
    finishedAt: run.finishedAt ?? Date.now(),
  });
  return { ...posted, statements: [...posted.statements, markPosted] };
}

/** `mode` may have changed while the model worked. What GitHub already has is recorded all the same. */
async function isHeldBack(job: RunJob, run: Run): Promise<boolean> {
  const now = await openInstalledPull(job.install, job);
  if (!now || now.repositorySettings.mode === "auto") return false;
  return run.postAttempts === 0 || !(await isPosted(job, run));
}

/** The stage that posts. A staged run is left for a person to post. */
export async function postOutput(job: RunJob, head?: Head): Promise<void> {
  const { db } = job.install;
  const run = await runById(db, job.ask.runId);
  if (!run || !isUnfinished(run)) return;
  if (await isHeldBack(job, run)) {
    const staged = updateRun(db, run.id, { status: "staged", finishedAt: Date.now() });
    return commit(db, [staged, markBaselineStaged(db, run.id), ...endEmptiedRuns(db, run)]);
  }
  const { decisions, statements } = await postRun(job, run, { head });
  await recordDecisions(job.install, decisions, [...statements, ...endEmptiedRuns(db, run)]);
  await job.report("progress");
}
