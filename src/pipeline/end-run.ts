import type { EngineFailure } from "../engine/outcome.ts";
import { refreshGate } from "../findings/gate/refresh.ts";
import { publishNotice } from "../findings/publish/publish-notice.ts";
import { publishTarget } from "../findings/publish/target.ts";
import { unlessDryRun } from "../github/dry-run.ts";
import { commit, type Statement } from "../platform/database.ts";
import type { Ask } from "../pulls/ask.ts";
import { recordRun, type Run, runById } from "../pulls/runs/store.ts";
import { ledgerOf } from "../spend/ledger-object.ts";
import type { Ending, RunJob, Stop } from "./job.ts";
import { verbOf } from "./verbs/table.ts";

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

function noticeFor(run: Run): { key: string; text: string } | null {
  const { noun } = verbOf(run.verb);
  const reason = run.reason ?? "";
  if (run.status === "refused") {
    // Pushes are told once. Someone who asked is told each time.
    const key = `refused:${run.cause === "mention" ? run.id : (run.refusedBy ?? "budget")}`;
    return { key, text: `**No ${noun} was made.** ${reason}` };
  }
  if (run.status !== "failed") return null;
  const text = `**The ${noun} failed.** ${reason}\n\nThis says nothing about the code. Ask again, or retry the run from Winnow's dashboard.`;
  return { key: `failed:${run.id}`, text };
}

/** The last stage: says so if the run failed or was refused, and brings the check up to date. */
export async function announceEnd(job: RunJob): Promise<null> {
  const run = await runById(job.install.db, job.ask.runId);
  // Whoever made a request is watching the dashboard, and has told the pull request nothing.
  const notice = run && run.cause !== "request" ? noticeFor(run) : null;
  if (notice) {
    const threadId = run?.question?.threadId;
    await unlessDryRun(publishNotice(publishTarget(job, true), { ...notice, threadId }));
  }
  await refreshGate(job);
  return null;
}

export function stopOf({ refused, reason, setting: refusedBy }: EngineFailure): Stop {
  return { kind: "stop", ending: { status: refused ? "refused" : "failed", reason, refusedBy } };
}

export async function stopRun(job: RunJob, stop: Stop): Promise<Ask | null> {
  if (stop.ending) {
    await job.assertLease();
    await endRun(job, stop.ending, stop.alongside);
  }
  // A run that takes this one's place will bring the check up to date itself.
  return stop.again ?? announceEnd(job);
}
