import { givenAt } from "../guidance/gathered.ts";
import { recordDecisions } from "../learning/decisions/record.ts";
import { commit } from "../platform/database.ts";
import { recordRun, replaceEarlierRuns } from "../pulls/runs/store.ts";
import { ledgerOf } from "../spend/ledger-object.ts";
import type { Plan, RunJob } from "./job.ts";
import type { Storable } from "./verbs/verb.ts";

export async function markRunning(job: RunJob, plan: Plan): Promise<void> {
  const { db } = job.install;
  const { pull, input, guidance, recalled } = plan;
  const { given, sources } = givenAt(input.effort, guidance);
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
      given: { guidance: given, sources, memory: recalled.given, warnings: guidance.warnings },
    }),
  ]);
}

/** Output is stored before it is posted, so that a post that fails is tried again for free. */
export async function storeOutput(
  job: RunJob,
  plan: Plan,
  { output, decisions, statements }: Storable,
): Promise<void> {
  const { db, env, variables } = job.install;
  const complete = output.shortfall === null;
  const { costMicros, usage } = await ledgerOf(env).close(job.ask.runId, { complete });
  const isDry = variables.DRY_RUN;
  const status = plan.isStaged || isDry ? "staged" : "running";
  await job.assertLease();
  await recordDecisions(job.install, decisions, [
    recordRun(db, job, job.ask, { status, output, costMicros, usage, isDry }),
    replaceEarlierRuns(db, job, job.ask),
    ...statements,
  ]);
  await job.report("progress");
}
