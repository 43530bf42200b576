import { tryPollPull } from "../learning/verdicts/poll-reactions.ts";
import { commit } from "../platform/database.ts";
import { addBaseline } from "../pulls/baseline.ts";
import type { RunJournal } from "../pulls/runs/journal.ts";
import { recordRun } from "../pulls/runs/store.ts";
import { ledgerOf } from "../spend/ledger-object.ts";
import { isAskedFor } from "./eligibility.ts";
import { endRun } from "./end-run.ts";
import type { RunJob } from "./job.ts";
import { makePlan, type Plan } from "./plan.ts";
import { triage } from "./triage.ts";

export const PLAN_ENTRY = "plan";

async function firstPlan(job: RunJob, journal: RunJournal): Promise<Plan | null> {
  const { ask, install } = job;
  const work = await triage(job);
  if (work.kind === "no_run") {
    job.log.info("run.not_needed", { reason: work.reason });
    // Only a request has a row by now. Other triggers that start nothing leave none.
    const leavesRow = isAskedFor(ask.cause) && ask.during === null;
    if (leavesRow) await endRun(job, { status: "skipped", reason: work.reason });
    return null;
  }

  const { headSha, baseRef } = work.pull;
  if (work.kind === "nothing_new") {
    const moved = { ...work.baseline, runId: ask.runId, headSha, createdAt: Date.now() };
    const reason = "The pull request's own diff has not changed since the last review.";
    await endRun(job, { status: "skipped", reason, headSha, baseRef }, [
      addBaseline(install.db, moved),
    ]);
    return null;
  }

  // Or a 👎 given since the last tick of cron would not count in this round.
  if (job.ask.verb === "review") await tryPollPull(job);
  const plan = await makePlan(job, work);
  if (plan.kind === "plan") return journal.once(PLAN_ENTRY, () => Promise.resolve(plan));
  const { reason, setting: refusedBy } = plan;
  await endRun(job, { status: "refused", reason, refusedBy, headSha, baseRef });
  return null;
}

/** The run's plan, made now or by an earlier attempt. Null if the run ends here. */
export async function startRun(job: RunJob, journal: RunJournal): Promise<Plan | null> {
  const { db, env } = job.install;
  const resumed = await journal.read<Plan>(PLAN_ENTRY);
  // The attempt before this one may have died in the middle of a call.
  if (resumed) await ledgerOf(env).abandon(job.ask.runId);
  const plan = resumed ?? (await firstPlan(job, journal));
  if (!plan) return null;

  const { pull, input, guidance, recalled } = plan;
  const given = guidance.given.filter(({ kind }) => kind !== "profile" || input.effort !== "quick");
  await commit(db, [
    recordRun(db, job, job.ask, {
      status: "running",
      headSha: pull.headSha,
      baseRef: pull.baseRef,
      reviewedSince: plan.baseline?.headSha ?? null,
      effort: input.effort,
      model: input.models.reviewer,
      skill: guidance.skill.target,
      skillRevision: guidance.skill.revision,
      given: { guidance: given, memory: recalled.given, warnings: guidance.warnings },
    }),
  ]);
  return plan;
}
