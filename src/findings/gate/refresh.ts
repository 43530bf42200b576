import { isDeepStrictEqual } from "node:util";

import { loadPolicy } from "../../guidance/gather.ts";
import { latestBaseline } from "../../pulls/baseline.ts";
import { pauseOf } from "../../pulls/pause.ts";
import { listRuns } from "../../pulls/runs/list.ts";
import { outagesOf } from "../../pulls/runs/store.ts";
import { type PullScope, readPull } from "../../pulls/scope.ts";
import { type PullRow, storedPull } from "../../pulls/store.ts";
import { findingsOfPull } from "../store.ts";
import { showCheck } from "./check-run.ts";
import { decideGate, letsThrough, turnedOff } from "./result.ts";
import {
  checksSharingHead,
  type GateCheck,
  gateCheckOf,
  overrideOf,
  saveGateCheck,
  waitingChecks,
} from "./store.ts";
import type { CheckResult } from "./tables.ts";

const MAX_WRITES = 3;

/** With reviews off, a required check still has to say something. Advice would be noise. */
export function gateModeOf({
  gate,
  mode,
}: PullScope["repositorySettings"]): GateCheck["mode"] | null {
  return gate === "off" || (gate === "advisory" && mode === "off") ? null : gate;
}

export function isGateOff({ gate, mode }: PullScope["repositorySettings"]): boolean {
  return gate === "off" || mode === "off";
}

export async function evaluateGate(
  scope: PullScope,
  pull: Pick<
    PullRow,
    "repositoryId" | "number" | "headSha" | "baseRef" | "authorId" | "authorLogin"
  >,
): Promise<CheckResult> {
  const { install, repositoryId, number, repositorySettings } = scope;
  if (isGateOff(repositorySettings)) {
    return turnedOff(repositorySettings.gate === "off" ? "gate" : "mode");
  }
  const { db } = install;
  const [findings, baseline, override, [last], [outage], pause] = await Promise.all([
    findingsOfPull(db, scope),
    latestBaseline(db, scope, { orStaged: true }),
    overrideOf(db, pull),
    listRuns(db, { repositoryIds: [repositoryId], number, verb: "review", limit: 1 }),
    outagesOf(db, scope),
    pauseOf(db, scope),
  ]);
  const standing = findings.filter(({ status }) => status === "open" || status === "staged");
  const { blockOn } =
    standing.length > 0 ? await loadPolicy(install, { ...scope, ...pull }) : { blockOn: [] };
  const isExempt = scope.settings.access.gate_exempt.includes(pull.authorId);
  return decideGate({
    pull,
    isExempt,
    pausedBy: pause?.authorLogin,
    override,
    baseline,
    lastRun: last?.run,
    outage,
    standing,
    blockOn,
  });
}

/** A check belongs to a commit, so a second pull request on it must not turn the first one green. */
async function resultToShow({ install }: PullScope, check: GateCheck): Promise<CheckResult> {
  if (!letsThrough(check.result)) return check.result;
  const others = await checksSharingHead(install.db, check);
  const held = others.find(({ result }) => !letsThrough(result));
  if (!held) return check.result;
  const reason = `This commit is also the head of pull request ${held.number}. ${held.result.reason}`;
  return { state: held.result.state, reason, blocking: held.result.blocking };
}

async function show(scope: PullScope, check: GateCheck): Promise<void> {
  const { db } = scope.install;
  await saveGateCheck(db, check);
  const result = await resultToShow(scope, check);
  const checkRunId = await showCheck(scope.install, scope.repository, { ...check, result });
  // While another pull request holds it back, cron keeps looking.
  await saveGateCheck(db, { ...check, checkRunId, isShown: result === check.result });
}

/** A head that a push or a closing overtook gets no ruling, and would stay in progress for good. */
async function endOvertakenChecks(scope: PullScope): Promise<void> {
  const { db } = scope.install;
  const waiting = await waitingChecks(db, scope);
  const pull = waiting.length > 0 ? await storedPull(db, scope) : undefined;
  for (const check of waiting) {
    if (pull?.state === "open" && pull.headSha === check.headSha) continue;
    const reason = "The pull request moved on or closed before this head was ruled on.";
    const result: CheckResult = { state: "unreviewed", reason, blocking: [] };
    await show(scope, { ...check, result, isShown: false });
  }
}

/** Brings the check run on the pull request's head in line with what is stored. Safe to repeat. */
export async function refreshGate(scope: PullScope): Promise<void> {
  const { db, variables } = scope.install;
  if (variables.DRY_RUN) return;
  await endOvertakenChecks(scope);
  // Judged again after each write, since a slower caller may have written an older result over it.
  for (let writes = 0; writes < MAX_WRITES; writes += 1) {
    const pull = await storedPull(db, scope);
    if (pull?.state !== "open") return;
    const { repositoryId, number, headSha, baseRef } = pull;
    const [result, stored] = await Promise.all([evaluateGate(scope, pull), gateCheckOf(db, pull)]);
    // With no gate, only a check from before is brought up to date.
    const mode = gateModeOf(scope.repositorySettings) ?? stored?.mode;
    if (!mode) return;
    // GitHub does not reopen a check run that has completed, so waiting again takes a new one.
    const isInProgress = stored?.isShown && stored.result.state === "waiting";
    const checkRunId =
      result.state === "waiting" && !isInProgress ? null : (stored?.checkRunId ?? null);
    const check = { repositoryId, number, headSha, baseRef, mode, result, checkRunId };
    if (isDeepStrictEqual(stored, { ...check, isShown: true })) return;
    await show(scope, { ...check, isShown: false });
    if (!(await gateCheckOf(db, pull))?.isShown) return;
  }
}

/** For a new head or base, or the end of a pause, ahead of the run that will rule on it. An old pass must not linger. */
export async function markGateWaiting(scope: PullScope): Promise<void> {
  const { db, variables } = scope.install;
  const { repositoryId, number } = scope;
  const mode = gateModeOf(scope.repositorySettings);
  if (mode === null || variables.DRY_RUN) return;
  const { state, headSha, baseRef } = await readPull(scope);
  const head = { repositoryId, number, headSha, baseRef };
  const stored = await gateCheckOf(db, head);
  const isResumed = stored?.result.isPaused && !(await pauseOf(db, scope));
  if (state !== "open" || (stored?.baseRef === baseRef && !isResumed)) return;
  const result: CheckResult = { state: "waiting", reason: "This head is queued.", blocking: [] };
  // A new check run, because GitHub does not reopen one that has completed.
  await show(scope, { ...head, mode, result, checkRunId: null, isShown: false });
}
