import { commit } from "../platform/database.ts";
import { Fault } from "../platform/fault.ts";
import { type Ask, newAsk } from "../pulls/ask.ts";
import { submitAsk, withLease } from "../pulls/lease.ts";
import { listRuns } from "../pulls/runs/list.ts";
import { latestReview, queueRun, type Run, updateRun } from "../pulls/runs/store.ts";
import type { PullScope } from "../pulls/scope.ts";

export function canRetry({ status, retriedAs }: Run): boolean {
  return (status === "failed" || status === "refused") && retriedAs === null;
}

async function repost(scope: PullScope, run: Run): Promise<string> {
  const { install, settings, repositoryId, number } = scope;
  const { id: runId, verb, cause, askedBy: by } = run;
  const later = verb === "review" ? await latestReview(install.db, scope) : undefined;
  if (later && later.createdAt > run.createdAt) {
    throw new Fault("conflict", "A later review has taken this one's place.");
  }
  const ask = newAsk({ runId, verb, cause, by, resumes: true });
  // Asked first, or a crash in between would leave it queued for good. The lease keeps a quick
  // consumer from finding it still failed.
  await withLease(install.env, settings, scope, async () => {
    const key = `retry:${crypto.randomUUID()}`;
    await submitAsk(install.env, settings, { pull: { repositoryId, number }, key, ask });
    await commit(install.db, [updateRun(install.db, runId, { status: "queued" })]);
  });
  return runId;
}

/** With stored output, only the post is repeated. Otherwise a new run starts from the present head. */
export async function retryRun(scope: PullScope, run: Run, by: Ask["by"]): Promise<string> {
  if (!canRetry(run)) {
    const why = run.retriedAs
      ? "was retried already, or a later run took its place"
      : `is ${run.status}, not failed or refused`;
    throw new Fault("conflict", `This run ${why}.`);
  }
  if (run.output) return repost(scope, run);

  const { install, settings, repositoryId, number } = scope;
  const choices = run.cause === "request" ? { effort: run.effort, model: run.model } : {};
  const ask = newAsk({ verb: run.verb, cause: run.cause, by, question: run.question, ...choices });
  const trigger = { pull: { repositoryId, number }, key: `retry:${run.id}`, ask };
  const runId = (await submitAsk(install.env, settings, trigger)) ?? ask.runId;
  // The row is made now, so that a retry which turns out to have nothing to do still says why.
  await commit(install.db, [
    queueRun(install.db, scope, { ...ask, runId }),
    updateRun(install.db, run.id, { retriedAs: runId }),
  ]);
  return runId;
}

/** For Re-run on GitHub. False if the pull request's latest review needs no retry. */
export async function retryLatestReview(scope: PullScope, by: Ask["by"]): Promise<boolean> {
  const { install, repositoryId, number } = scope;
  const query = { number, verb: "review", limit: 1 } as const;
  const [latest] = await listRuns(install.db, { ...query, repositoryIds: [repositoryId] });
  if (!latest || !canRetry(latest.run)) return false;
  await retryRun(scope, latest.run, by);
  return true;
}
