import type { Ask } from "../pulls/ask.ts";
import { openJournal } from "../pulls/runs/journal.ts";
import { isUnfinished, runById } from "../pulls/runs/store.ts";
import { announceEnd, stopOf, stopRun } from "./end-run.ts";
import type { RunJob } from "./job.ts";
import { recordLandedPosts } from "./landed-posts.ts";
import { makePlan, resumePlan } from "./plan.ts";
import { enginePorts } from "./ports.ts";
import { postOutput } from "./post-run.ts";
import { markRunning, storeOutput } from "./progress.ts";
import { ifNoLongerWanted, triage } from "./triage.ts";
import { verbOf } from "./verbs/table.ts";

/**
 * The stages of a run, in order. Each attempt goes by what is stored, so it does only what is left.
 * Returns the ask that takes this run's place, if there is one.
 */
export async function performRun(job: RunJob): Promise<Ask | null> {
  const { install, ask } = job;
  const verb = verbOf(ask.verb);

  const run = await runById(install.db, ask.runId);
  if (!isUnfinished(run)) return announceEnd(job);
  await recordLandedPosts(job, ask.runId);
  if (run?.output) return postOutput(job).then(() => announceEnd(job));

  const journal = await openJournal(install.env.BUCKET, ask.runId, () => job.report("progress"));
  const resumed = await resumePlan(job, journal);
  const work = resumed ? ((await ifNoLongerWanted(job)) ?? resumed) : await triage(job, verb);
  if (work.kind === "stop") return stopRun(job, work);

  const plan = work.kind === "plan" ? work : await makePlan(job, verb, work, journal);
  if (plan.kind === "stop") return stopRun(job, plan);
  await markRunning(job, plan);

  const ports = enginePorts(job, plan, journal);
  const outcome = await verb.run(plan, ports);
  if (outcome.kind === "failed") return stopRun(job, stopOf(outcome));

  const storable = await verb.store(job, plan, outcome.result, ports.code);
  if (storable.kind === "stop") return stopRun(job, storable);
  await storeOutput(job, plan, storable);

  await postOutput(job, storable.head);
  return announceEnd(job);
}
