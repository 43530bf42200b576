import type { Settings } from "../contract/settings.ts";
import { backoffSeconds, reasonFor } from "../install/backoff.ts";
import type { Install } from "../install/install.ts";
import { repositoryById } from "../install/repositories/store.ts";
import { loadSettings } from "../install/settings/store.ts";
import { Fault } from "../platform/fault.ts";
import { SECOND } from "../platform/time.ts";
import type { Ask } from "../pulls/ask.ts";
import { assertLease, LeaseLost, pullRequestObject } from "../pulls/lease.ts";
import type { Claim } from "../pulls/object.ts";
import type { RunMessage } from "../pulls/run-message.ts";
import { isUnfinished, runById } from "../pulls/runs/store.ts";
import { openPullScope } from "../pulls/scope.ts";
import { endRun } from "./end-run.ts";
import { OutOfTime } from "./ports.ts";
import { performRun } from "./run.ts";

const MAX_ATTEMPTS = 3;

interface Turn extends Claim {
  install: Install;
  settings: Settings;
  message: RunMessage;
}

async function takeTurn(turn: Turn): Promise<Ask | null> {
  const { install, settings, message, ask, token } = turn;
  const claimedAt = Date.now();
  // Attempts that ended in an error are counted below. These died without a word.
  if (turn.attempt > MAX_ATTEMPTS) {
    throw new Fault("upstream", `It was cut off ${MAX_ATTEMPTS} times without getting further.`);
  }
  const repository = await repositoryById(install.db, message.repositoryId);
  if (!repository || repository.removedAt !== null) {
    const reason = "The App is no longer installed on the repository.";
    await endRun({ install, ask, ...message }, { status: "skipped", reason });
    return null;
  }
  return performRun({
    ...(await openPullScope(install, settings, repository, message.number)),
    ask,
    claimedAt,
    assertLease: () => assertLease(install.env, message, token),
    async report(progress) {
      turn.attempt = 0;
      await pullRequestObject(install.env, message).report(token, progress);
    },
  });
}

async function recover(turn: Turn, error: unknown): Promise<void> {
  const { install, settings, message, ask, token, attempt } = turn;
  const object = pullRequestObject(install.env, message);
  if (error instanceof LeaseLost || !(await object.holds(token))) return;
  if (error instanceof OutOfTime) return object.postpone(token, 0);

  install.log.error("run.setback", error, { attempt });
  const isRetryable = !(error instanceof Fault) || error.retryable;
  if (isRetryable && attempt < MAX_ATTEMPTS) {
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
