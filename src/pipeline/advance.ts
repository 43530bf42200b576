import { endEmptiedRuns } from "../findings/emptied-runs.ts";
import { refreshGate } from "../findings/gate/refresh.ts";
import { publishNotice } from "../findings/publish/publish-notice.ts";
import { publishTarget } from "../findings/publish/target.ts";
import { recordDecisions } from "../learning/decisions/record.ts";
import type { Ask } from "../pulls/ask.ts";
import { isUnfinished, type Run, runById } from "../pulls/runs/store.ts";
import type { RunJob } from "./job.ts";
import { recordLandedPosts } from "./landed-posts.ts";
import { postRun } from "./post-run.ts";
import { produce, type Produced } from "./produce.ts";

// A cap that stops a run after admission is named only in the reason.
const SETTING_NAME = /\b(?:budget\.\w+|prices|ANTHROPIC_API_KEY)\b/;

function noticeFor(run: Run): { key: string; text: string } | null {
  const what = run.verb === "review" ? "review" : "description";
  const reason = run.reason ?? "";
  if (run.status === "refused") {
    const key = `refused:${run.refusedBy ?? SETTING_NAME.exec(reason)?.[0] ?? "budget"}`;
    return { key, text: `**No ${what} was made.** ${reason}` };
  }
  if (run.status !== "failed") return null;
  const text = `**The ${what} failed.** ${reason}\n\nThis says nothing about the code. Ask again, or retry the run from Winnow's dashboard.`;
  return { key: `failed:${run.id}`, text };
}

/** Does whatever is left of a run, going by what is stored. Returns what to ask next, if anything. */
export async function advance(job: RunJob): Promise<Ask | null> {
  const { db, variables } = job.install;
  const { runId } = job.ask;
  const before = await runById(db, runId);
  if (job.ask.verb === "review" && isUnfinished(before)) await recordLandedPosts(job, runId);
  const produced: Produced = isUnfinished(before) && !before?.output ? await produce(job) : {};
  // The run that takes its place will bring the gate up to date.
  if (produced.again) return produced.again;

  const run = await runById(db, runId);
  if (run?.output && isUnfinished(run)) {
    const { decisions, statements } = await postRun(job, run, { head: produced.head });
    await recordDecisions(job.install, decisions, [...statements, ...endEmptiedRuns(db, run)]);
    await job.report("progress");
  }

  // Whoever made a request is watching the dashboard, and has told the pull request nothing.
  const notice = run && run.cause !== "request" && !variables.DRY_RUN ? noticeFor(run) : null;
  if (notice) await publishNotice(publishTarget(job, true), notice);
  await refreshGate(job);
  return null;
}
