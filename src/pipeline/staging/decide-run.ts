import { isDeepStrictEqual } from "node:util";

import type { PostPreview, StagingResult } from "../../contract/api/staging.ts";
import { findingLabel } from "../../contract/finding-content.ts";
import { rejectedBy } from "../../contract/rejection.ts";
import { publishFixes } from "../../findings/publish/publish-review.ts";
import { publishTarget } from "../../findings/publish/target.ts";
import { findingsOfRun, onOffer, type RunFinding, updateFinding } from "../../findings/store.ts";
import { lastAttempt, saveAttempt } from "../../learning/decisions/attempts.ts";
import { checkSeen, checkTicks, type Choice } from "../../learning/decisions/choice.ts";
import { Fault } from "../../platform/fault.ts";
import { LeaseBusy, withLease } from "../../pulls/lease.ts";
import { listRuns } from "../../pulls/runs/list.ts";
import { type Run, runById, updateRun } from "../../pulls/runs/store.ts";
import type { LeasedScope, PullScope } from "../../pulls/scope.ts";
import { recordLandedPosts } from "../landed-posts.ts";
import { isPosted } from "../post-run.ts";
import { fixedIn } from "../verbs/review/compose.ts";
import { resolveFixed } from "../verbs/review/post.ts";
import { verbOf } from "../verbs/table.ts";
import type { Posted } from "../verbs/verb.ts";
import { openStaging, recordStaging, type Staging } from "./record.ts";
import { finishLanded, postOptionsOf, send, tickedOf } from "./send.ts";

interface Turn {
  scope: LeasedScope;
  run: Run;
  ofRun: RunFinding[];
  /** The choice of an attempt that seemed to fail, but which GitHub has. */
  landed: Choice | null;
}

async function stagedRun({ install }: PullScope, runId: string): Promise<Run> {
  const run = await runById(install.db, runId);
  if (run?.status === "staged") return run;
  const state = run?.status === "posted" ? "was posted already" : `is ${run?.status}, not staged`;
  throw new Fault("conflict", `This run ${state}. ${run?.reason ?? ""}`.trim());
}

/** With no run under way, whoever holds the lease is another person who is posting. */
async function explainBusy(scope: PullScope, runId: string, busy: Fault): Promise<Fault> {
  const { install, repositoryId, number } = scope;
  const active = await listRuns(install.db, {
    repositoryIds: [repositoryId],
    number,
    group: "active",
    limit: 1,
  });
  if (active.length > 0) return busy;
  const poster = (await lastAttempt(install.db, runId))?.by.login ?? "Someone else";
  const message = `${poster} is posting on this pull request right now. Look again in a moment.`;
  return new Fault("conflict", message, { retryable: true });
}

async function withStagedRun(
  unleased: PullScope,
  runId: string,
  work: (turn: Turn) => Promise<StagingResult>,
): Promise<StagingResult> {
  const { install, settings, repository } = unleased;
  if (repository.removedAt !== null) {
    throw new Fault("conflict", `The App is no longer installed on ${repository.name}.`);
  }
  // Once to refuse quickly, and again under the lease, since two people may click at once.
  await stagedRun(unleased, runId);
  return withLease(install.env, settings, unleased, async (assertLease) => {
    const scope = { ...unleased, assertLease };
    const run = await stagedRun(scope, runId);
    await recordLandedPosts(scope, runId);
    const earlier = install.variables.DRY_RUN ? undefined : await lastAttempt(install.db, runId);
    const landed = earlier && (await isPosted(scope, run)) ? earlier : null;
    return work({ scope, run, ofRun: await findingsOfRun(install.db, runId), landed });
  }).catch(async (error: unknown) => {
    throw error instanceof LeaseBusy ? await explainBusy(unleased, runId, error) : error;
  });
}

/** The findings keep no time of posting, so a live install will still say them. */
function pretendToSend({ install: { db } }: PullScope, staging: Staging): Posted {
  const statements = [
    ...tickedOf(staging).map(({ id, title, body, suggestion }) =>
      updateFinding(db, id, { status: "open", title, body, suggestion }, "staged"),
    ),
    updateRun(db, staging.run.id, { status: "posted", isDry: true, postedBy: staging.by.login }),
  ];
  return { url: null, decisions: [], statements };
}

function overtakenBy({ by }: Choice): Fault {
  const message = `An earlier attempt by ${by.login} did reach GitHub, so its choice was recorded.`;
  return new Fault("conflict", message);
}

function refuseIfMoved({ chosen, outdated }: Staging): void {
  const moved = outdated.filter(({ id }) => chosen.some(({ finding }) => finding.id === id));
  if (moved.length === 0) return;
  const labels = moved.map(({ number }) => findingLabel(number)).join(", ");
  throw new Fault(
    "conflict",
    `The head has moved, and the code under ${labels} has changed. Untick or review again.`,
  );
}

/** Posts the ticked findings and drops the rest. Nothing is recorded until GitHub has the post. */
export function postStaged(pull: PullScope, runId: string, choice: Choice): Promise<StagingResult> {
  return withStagedRun(pull, runId, async (turn) => {
    const { scope, run, ofRun, landed } = turn;
    if (landed) {
      const result = await finishLanded(scope, run, landed);
      if (!isDeepStrictEqual(landed.ticks, choice.ticks)) throw overtakenBy(landed);
      return result;
    }
    checkTicks(ofRun, choice.ticks);
    checkSeen(onOffer(ofRun), choice);
    const staging = await openStaging(scope, run, onOffer(ofRun), choice);
    refuseIfMoved(staging);
    if (scope.install.variables.DRY_RUN) {
      return recordStaging(scope, staging, pretendToSend(scope, staging));
    }
    await saveAttempt(scope.install.db, runId, choice);
    return recordStaging(scope, staging, await send(scope, staging));
  });
}

/** What `postStaged` would send for this choice. It takes no lease, and changes nothing. */
export async function previewStaged(
  scope: PullScope,
  runId: string,
  choice: Choice,
): Promise<PostPreview> {
  const run = await stagedRun(scope, runId);
  const { headSha, output } = run;
  if (!output || !headSha) throw new Fault("conflict", "This run has nothing to post.");
  const ofRun = await findingsOfRun(scope.install.db, runId);
  checkTicks(ofRun, choice.ticks);
  const staging = await openStaging(scope, run, onOffer(ofRun), choice);
  return verbOf(run.verb).preview(scope, { ...run, headSha, output }, postOptionsOf(staging));
}

/** Drops every finding. What the round found fixed is closed already, so its thread is still told. */
export function rejectStaged(
  pull: PullScope,
  runId: string,
  choice: Choice,
): Promise<StagingResult> {
  return withStagedRun(pull, runId, async (turn) => {
    const { scope, run, ofRun, landed } = turn;
    if (landed) {
      await finishLanded(scope, run, landed);
      throw overtakenBy(landed);
    }
    checkSeen(onOffer(ofRun), choice);
    const staging = await openStaging(scope, run, onOffer(ofRun), choice);
    if (!scope.install.variables.DRY_RUN) {
      const headSha = run.headSha ?? staging.head.pull.headSha;
      await publishFixes(publishTarget(scope, true), { runId, headSha, fixed: fixedIn(ofRun) });
      await resolveFixed(scope, runId);
    }
    const statements = [updateRun(scope.install.db, runId, rejectedBy(choice.by.login))];
    return recordStaging(scope, staging, { url: null, decisions: [], statements });
  });
}
