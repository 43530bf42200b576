import { changedUnseenSince } from "../engine/survey/facts.ts";
import { githubChange } from "../github/change-source.ts";
import type { Pull } from "../github/pulls.ts";
import { incrementSince, isEmpty } from "../platform/diff/increment.ts";
import { addBaseline, type Baseline, withoutFiles } from "../pulls/baseline.ts";
import { runById } from "../pulls/runs/store.ts";
import { readHead, readPull } from "../pulls/scope.ts";
import { isAskedFor, objectionTo } from "./eligibility.ts";
import type { RunJob, Stop, Work } from "./job.ts";
import type { VerbDefinition } from "./verbs/verb.ts";

async function wasAnsweredMeanwhile({ ask, install }: RunJob, pull: Pull): Promise<boolean> {
  const run = ask.during === null ? undefined : await runById(install.db, ask.during);
  if (run?.headSha !== pull.headSha) return false;
  // A run can stay under way long after its post, while it retries the gate.
  if ((run.finishedAt ?? 0) < ask.askedAt) return false;
  // A round that had nothing to post is no answer to someone who asked.
  return run.status === "staged" || (run.status === "posted" && run.url !== null);
}

/** Only a request, or a run that an outage delayed, has a row by now. Other triggers leave none. */
async function notNeeded({ ask, install, log }: RunJob, reason: string): Promise<Stop> {
  log.info("run.not_needed", { reason });
  const isOwed = isAskedFor(ask.cause) && ask.during === null;
  const leavesRow = isOwed || (await runById(install.db, ask.runId)) !== undefined;
  return { kind: "stop", ending: leavesRow ? { status: "skipped", reason } : null };
}

/** A rebase, say: the last review holds for the new head. */
function nothingNew({ ask, install }: RunJob, { headSha, baseRef }: Pull, last: Baseline): Stop {
  const moved = { ...last, runId: ask.runId, headSha, createdAt: Date.now() };
  const reason = "The pull request's own diff has not changed since the last review.";
  const alongside = [addBaseline(install.db, moved)];
  return { kind: "stop", ending: { status: "skipped", reason, headSha, baseRef }, alongside };
}

/** A run may have waited for hours, and its pull request been paused or merged meanwhile. */
export async function ifNoLongerWanted(job: RunJob): Promise<Stop | undefined> {
  const objection = await objectionTo(job, job.ask.cause, await readPull(job));
  return objection === null ? undefined : notNeeded(job, objection);
}

/** Triggers are judged now, against GitHub's present state, since they arrive late and unordered. */
export async function triage(job: RunJob, verb: VerbDefinition): Promise<Work | Stop> {
  const { ask, install } = job;
  const pull = await readPull(job);
  const objection = await objectionTo(job, ask.cause, pull);
  if (objection) return notNeeded(job, objection);
  if (await wasAnsweredMeanwhile(job, pull)) {
    return notNeeded(job, "The run that was under way answered it.");
  }

  const isStaged =
    install.variables.DRY_RUN ||
    job.repositorySettings.mode === "staged" ||
    ask.cause === "request";
  const baseline = await verb.baseline?.(job, pull, isStaged);
  const isSameHead = baseline?.headSha === pull.headSha;
  if (isSameHead && !isAskedFor(ask.cause)) {
    return notNeeded(job, "This head was reviewed already.");
  }

  const { pull: listed, files } = await readHead(job, pull);
  // A push came in between, so all of the above was judged on another head.
  if (listed !== pull) return triage(job, verb);
  const wasFullyReviewed = isSameHead && baseline.isComplete;
  const full: Work = { kind: "work", pull, files, isStaged, since: null, wasFullyReviewed };
  if (!baseline || isSameHead || ask.cause === "request") return full;

  const unseen = await changedUnseenSince(baseline.headSha, files, githubChange(job.client, pull));
  const known = withoutFiles(baseline, unseen);
  const increment = incrementSince(known.digests, files);
  if (!isEmpty(increment)) return { ...full, since: { baseline: known, increment } };
  if (isAskedFor(ask.cause)) return full;
  // Files that GitHub does not list may have changed unseen.
  const isComplete = baseline.isComplete && files.length >= pull.changedFiles;
  return nothingNew(job, pull, { ...baseline, isComplete });
}
