import { isDeepStrictEqual } from "node:util";

import type { StagingResult } from "../../contract/api/staging.ts";
import { findingLabel } from "../../contract/finding-content.ts";
import type { Account } from "../../contract/vocabulary.ts";
import { findingsOfRun, onOffer, type RunFinding, updateFinding } from "../../findings/store.ts";
import { lastAttempt, saveAttempt } from "../../learning/decisions/attempts.ts";
import { checkTicks, type Choice } from "../../learning/decisions/choice.ts";
import { Fault } from "../../platform/fault.ts";
import { withLease } from "../../pulls/lease.ts";
import { type Run, runById, updateRun } from "../../pulls/runs/store.ts";
import type { LeasedScope, PullScope } from "../../pulls/scope.ts";
import { recordLandedPosts } from "../landed-posts.ts";
import { isPosted } from "../post-run.ts";
import type { Posted } from "../verbs/verb.ts";
import { openStaging, recordStaging, type Staging } from "./record.ts";
import { finishLanded, send, tickedOf } from "./send.ts";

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
  throw new Fault("conflict", `This run ${state}.`);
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
  });
}

/** The findings keep no time of posting, so a live install will still say them. */
function pretendToSend({ install: { db } }: PullScope, staging: Staging): Posted {
  const statements = [
    ...tickedOf(staging).map(({ id, body }) =>
      updateFinding(db, id, { status: "open", body }, "staged"),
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
    const staging = await openStaging(scope, run, onOffer(ofRun), choice);
    refuseIfMoved(staging);
    if (scope.install.variables.DRY_RUN) {
      return recordStaging(scope, staging, pretendToSend(scope, staging));
    }
    await saveAttempt(scope.install.db, runId, choice);
    return recordStaging(scope, staging, await send(scope, staging));
  });
}

export function rejectStaged(pull: PullScope, runId: string, by: Account): Promise<StagingResult> {
  return withStagedRun(pull, runId, async (turn) => {
    const { scope, run, ofRun, landed } = turn;
    if (landed) {
      await finishLanded(scope, run, landed);
      throw overtakenBy(landed);
    }
    const staging = await openStaging(scope, run, onOffer(ofRun), { ticks: [], by });
    const reason = `${by.login} rejected it.`;
    const statements = [updateRun(scope.install.db, runId, { status: "skipped", reason })];
    return recordStaging(scope, staging, { url: null, decisions: [], statements });
  });
}
