import { withNewModeSince } from "../engine/survey/facts.ts";
import { githubChange } from "../github/change-source.ts";
import type { Pull } from "../github/pulls.ts";
import type { ChangedFile } from "../platform/diff/changed-file.ts";
import { type Increment, incrementSince, isEmpty } from "../platform/diff/increment.ts";
import { type Baseline, latestBaseline, withoutFiles } from "../pulls/baseline.ts";
import { runById } from "../pulls/runs/store.ts";
import { readHead, readPull } from "../pulls/scope.ts";
import { isAskedFor, objectionTo } from "./eligibility.ts";
import type { RunJob } from "./job.ts";

/** What a run has to read. */
export interface Work {
  kind: "work";
  pull: Pull;
  files: ChangedFile[];
  isStaged: boolean;
  /** Null for a full review, and for a description. */
  since: { baseline: Baseline; increment: Increment } | null;
  /** This head has a complete review already, which a partial one must not replace. */
  wasFullyReviewed: boolean;
}

export type Triage =
  | Work
  | { kind: "no_run"; reason: string }
  | { kind: "nothing_new"; pull: Pull; baseline: Baseline };

async function wasAnsweredMeanwhile({ ask, install }: RunJob, pull: Pull): Promise<boolean> {
  const run = ask.during === null ? undefined : await runById(install.db, ask.during);
  if (run?.headSha !== pull.headSha) return false;
  // A run can stay under way long after its post, while it retries the gate.
  if ((run.finishedAt ?? 0) < ask.askedAt) return false;
  // A round that had nothing to post is no answer to someone who asked.
  return run.status === "staged" || (run.status === "posted" && run.url !== null);
}

/** Triggers are judged now, against GitHub's present state, since they arrive late and unordered. */
export async function triage(job: RunJob): Promise<Triage> {
  const { ask, install } = job;
  const pull = await readPull(job);
  const objection = await objectionTo(job, ask.cause, pull);
  if (objection) return { kind: "no_run", reason: objection };
  if (await wasAnsweredMeanwhile(job, pull)) {
    return { kind: "no_run", reason: "The run that was under way answered it." };
  }

  const isStaged =
    install.variables.DRY_RUN ||
    job.repositorySettings.mode === "staged" ||
    ask.cause === "request";
  const latest =
    ask.verb === "review"
      ? await latestBaseline(install.db, job, { orStaged: isStaged })
      : undefined;
  const baseline = latest?.baseRef === pull.baseRef ? latest : undefined;
  const isSameHead = baseline?.headSha === pull.headSha;
  if (isSameHead && !isAskedFor(ask.cause)) {
    return { kind: "no_run", reason: "This head was reviewed already." };
  }

  const { pull: listed, files } = await readHead(job, pull);
  // A push came in between, so all of the above was judged on another head.
  if (listed !== pull) return triage(job);
  const wasFullyReviewed = isSameHead && baseline.isComplete;
  const full: Work = { kind: "work", pull, files, isStaged, since: null, wasFullyReviewed };
  if (!baseline || isSameHead || ask.cause === "request") return full;

  const newModes = await withNewModeSince(baseline.headSha, files, githubChange(job.client, pull));
  const known = withoutFiles(baseline, newModes);
  const increment = incrementSince(known.digests, files);
  if (!isEmpty(increment)) return { ...full, since: { baseline: known, increment } };
  if (isAskedFor(ask.cause)) return full;
  // Files that GitHub does not list may have changed unseen.
  const isComplete = baseline.isComplete && files.length >= pull.changedFiles;
  return { kind: "nothing_new", pull, baseline: { ...baseline, isComplete } };
}
