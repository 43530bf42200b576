import type { RunOutput } from "../contract/run-output.ts";
import { describeChange } from "../engine/describe.ts";
import { reviewChange } from "../engine/engine.ts";
import type { EngineFailure } from "../engine/outcome.ts";
import { recordDecisions } from "../learning/decisions/record.ts";
import { digestPatches, incrementSince, isEmpty } from "../platform/diff/increment.ts";
import type { Ask } from "../pulls/ask.ts";
import { openJournal } from "../pulls/runs/journal.ts";
import { recordRun } from "../pulls/runs/store.ts";
import { type Head, isSameHead, readHead, readPull } from "../pulls/scope.ts";
import { ledgerOf } from "../spend/ledger-object.ts";
import { objectionTo } from "./eligibility.ts";
import { endRun } from "./end-run.ts";
import type { RunJob } from "./job.ts";
import type { Plan } from "./plan.ts";
import { enginePorts } from "./ports.ts";
import { startRun } from "./start-run.ts";
import { type Storable, storeReview } from "./store-review.ts";

export interface Produced {
  /** The head as it was read a moment ago, which spares the post another look. */
  head?: Head;
  /** To be asked in place of a run that a push overtook. */
  again?: Ask;
}

async function currentHead(job: RunJob, plan: Plan): Promise<Head> {
  const pull = await readPull(job);
  const { files } = plan.input.change;
  return isSameHead(pull, plan.pull) ? { pull, files } : readHead(job, pull);
}

/** New content arrived and its own round is coming, so one review of both serves better. */
async function isOvertaken(job: RunJob, plan: Plan, { pull, files }: Head): Promise<boolean> {
  const reviewed = plan.input.change.files;
  if (files === reviewed || job.ask.wasOvertaken || job.ask.cause === "request") return false;
  if (isEmpty(incrementSince(digestPatches(reviewed), files))) return false;
  return (await objectionTo(job, "push", pull)) === null;
}

async function storeOutput(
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
    ...statements,
  ]);
  await job.report("progress");
}

async function endUnread(job: RunJob, { refused, reason }: EngineFailure): Promise<Produced> {
  await job.assertLease();
  await endRun(job, { status: refused ? "refused" : "failed", reason });
  return {};
}

/** Takes a run from its triggers to stored output, or to its end if there will be none. */
export async function produce(job: RunJob): Promise<Produced> {
  const { ask, install } = job;
  const journal = await openJournal(install.env.BUCKET, ask.runId, () => job.report("progress"));
  const plan = await startRun(job, journal);
  if (!plan) return {};

  const ports = enginePorts(job, plan, journal);
  const result = await (ask.verb === "describe" ? describeChange : reviewChange)(plan.input, ports);
  if (result.kind === "failed") return endUnread(job, result);

  if (result.kind === "described") {
    const { description, coverage, shortfall } = result;
    const { commits } = plan.pull;
    const output: RunOutput = { verb: "describe", description, coverage, shortfall, commits };
    await storeOutput(job, plan, { output, decisions: [], statements: [] });
    return {};
  }

  const head = await currentHead(job, plan);
  if (await isOvertaken(job, plan, head)) {
    await job.assertLease();
    await endRun(job, { status: "skipped", reason: "New commits arrived while it ran." });
    return { again: { ...ask, runId: crypto.randomUUID(), during: null, wasOvertaken: true } };
  }
  await storeOutput(job, plan, await storeReview(job, plan, result, ports.code));
  return { head };
}
