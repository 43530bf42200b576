import type { Settings } from "../contract/settings.ts";
import { refreshGate } from "../findings/gate/refresh.ts";
import { backoffSeconds, outageWaitSeconds, reasonFor } from "../install/backoff.ts";
import type { Install } from "../install/install.ts";
import { loadSettings } from "../install/settings/store.ts";
import { commit } from "../platform/database.ts";
import { Fault, isOutage, type Service } from "../platform/fault.ts";
import { isoTime, SECOND } from "../platform/time.ts";
import type { Ask } from "../pulls/ask.ts";
import { assertLease, LeaseLost, pullRequestObject } from "../pulls/lease.ts";
import type { RunClaim } from "../pulls/object.ts";
import type { RunMessage } from "../pulls/run-message.ts";
import { isUnfinished, queueRun, runById, setOutage } from "../pulls/runs/store.ts";
import { openInstalledPull } from "../pulls/scope.ts";
import { endRun } from "./end-run.ts";
import { OutOfTime } from "./ports.ts";
import { performRun } from "./run.ts";

const MAX_ATTEMPTS = 3;

const SERVICE_NAMES: Record<Service, string> = { github: "GitHub", model: "Anthropic's API" };

/** One consumer's claim on a run. */
interface Turn extends RunClaim {
  install: Install;
  settings: Settings;
  message: RunMessage;
}

async function takeTurn(turn: Turn): Promise<Ask | null> {
  const { install, settings, message, ask, token } = turn;
  const claimedAt = Date.now();
  // Attempts that ended in an error are counted in `recover`. These died without a word.
  if (turn.attempt > MAX_ATTEMPTS) {
    throw new Fault("upstream", `It was cut off ${MAX_ATTEMPTS} times without getting further.`);
  }
  const scope = await openInstalledPull(install, message, settings);
  if (!scope) {
    const reason = "The App is no longer installed on the repository.";
    await endRun({ install, ask, ...message }, { status: "skipped", reason });
    return null;
  }
  return performRun({
    ...scope,
    ask,
    claimedAt,
    assertLease: () => assertLease(install.env, message, token),
    async report(progress) {
      if (turn.delay) await commit(install.db, [setOutage(install.db, ask.runId, null)]);
      turn.attempt = 0;
      turn.delay = undefined;
      await pullRequestObject(install.env, message).report(token, progress);
    },
  });
}

/** Says why the run waits: in the dashboard, and in the check unless GitHub is what fails. */
async function showOutage(turn: Turn, fault: Fault & { outage: Service }): Promise<void> {
  const { install, settings, message, ask } = turn;
  const { db } = install;
  const service = fault.outage;
  const since = isoTime(turn.delay?.since ?? Date.now());
  const reason = `Waiting, because ${SERVICE_NAMES[service]} is failing. Winnow tries again by itself for up to six hours.`;
  await commit(db, [
    queueRun(db, message, ask),
    setOutage(db, ask.runId, { service, since, reason, detail: fault.message }),
  ]);
  const scope = service === "github" ? null : await openInstalledPull(install, message, settings);
  if (scope) await refreshGate(scope);
}

/** False if the run has waited long enough. */
async function waitOutOutage(turn: Turn, fault: Fault & { outage: Service }): Promise<boolean> {
  const { install, settings, message, token } = turn;
  const now = Date.now();
  const seconds = outageWaitSeconds(settings, turn.delay ?? { since: now, waits: 0 }, fault, now);
  if (seconds === null) return false;
  await showOutage(turn, fault).catch((error: unknown) => install.log.error("gate.setback", error));
  await pullRequestObject(install.env, message).postpone(token, seconds * SECOND, true);
  return true;
}

async function recover(turn: Turn, error: unknown): Promise<void> {
  const { install, settings, message, ask, token, attempt } = turn;
  const object = pullRequestObject(install.env, message);
  if (error instanceof LeaseLost || !(await object.holds(token))) return;
  if (error instanceof OutOfTime) return object.postpone(token, 0);

  install.log.error("run.setback", error, { attempt });
  if (isOutage(error)) {
    if (await waitOutOutage(turn, error)) return;
  } else if ((!(error instanceof Fault) || error.retryable) && attempt < MAX_ATTEMPTS) {
    return object.postpone(token, backoffSeconds(settings, attempt, error) * SECOND);
  }
  // Only its notice or its check failed, and the dashboard shows how the run itself ended.
  if (!isUnfinished(await runById(install.db, ask.runId))) return object.release(token);

  await endRun({ install, ask, ...message }, { status: "failed", reason: reasonFor(error) });
  // The next turn finds the run failed, and says so on the pull request.
  await object.report(token, "progress");
  const waitSeconds = error instanceof Fault ? (error.retryAfterSeconds ?? 0) : 0;
  return object.postpone(token, waitSeconds * SECOND);
}

/** Retries are the pull request's object's to schedule, so the message itself is always done with. */
export async function consumeRun(base: Install, message: RunMessage): Promise<void> {
  const install = { ...base, log: base.log.with({ run: message.runId }) };
  const settings = await loadSettings(install.db, install.variables);
  const leaseMs = settings.jobs.lease_seconds * SECOND;
  const claim = await pullRequestObject(install.env, message).claim(message.runId, leaseMs);
  if (!claim) return;

  const turn: Turn = { ...claim, install, settings, message };
  try {
    const next = await takeTurn(turn);
    await pullRequestObject(install.env, message).release(claim.token, next);
    install.log.info("run.done", { verb: claim.ask.verb, cause: claim.ask.cause });
  } catch (error) {
    await recover(turn, error);
  }
}
