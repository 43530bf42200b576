import type { Settings } from "../contract/settings.ts";
import { Fault } from "../platform/fault.ts";
import { SECOND } from "../platform/time.ts";
import type { Ask } from "./ask.ts";
import type { PullRequest } from "./object.ts";
import type { PullKey } from "./run-message.ts";

/** Someone else may be working on the pull request now, so the holder must stop at once. */
export class LeaseLost extends Fault {
  constructor() {
    super("conflict", "The lease on the pull request ran out.");
  }
}

export class LeaseBusy extends Fault {
  constructor() {
    const message = "A run is under way on this pull request. Try again when it ends.";
    super("conflict", message, { retryable: true });
  }
}

/** A stub that has thrown stays broken, so each call takes a new one. */
export function pullRequestObject(env: Env, pull: PullKey): DurableObjectStub<PullRequest> {
  return env.PULL_REQUESTS.getByName(`${pull.repositoryId}/${pull.number}`);
}

export async function assertLease(env: Env, pull: PullKey, token: string): Promise<void> {
  if (!(await pullRequestObject(env, pull).holds(token))) throw new LeaseLost();
}

/** Returns the run that will answer, or null if `key` was seen before. */
export function submitAsk(
  env: Env,
  settings: Settings,
  trigger: { pull: PullKey; key: string; ask: Ask },
): Promise<string | null> {
  const { push_seconds, mention_seconds } = settings.pacer;
  const { retry_seconds, lease_seconds } = settings.jobs;
  const paceSeconds = trigger.ask.by ? mention_seconds : push_seconds;
  return pullRequestObject(env, trigger.pull).ask({
    ...trigger,
    ask: { ...trigger.ask, paceMs: trigger.ask.resumes ? 0 : paceSeconds * SECOND },
    resendMs: Math.min(lease_seconds, Math.max(1, 4 * retry_seconds)) * SECOND,
  });
}

const HOLD_ATTEMPTS = 12;
const HOLD_PAUSE_MS = 250;
const MAX_HOLD_SECONDS = 180;

const BUSY_SECONDS = 30;

/** The object reads as busy throughout `work`: under a lease of its own, unless one is held. */
export async function whileBusy<Result>(
  env: Env,
  pull: PullKey,
  work: () => Promise<Result>,
): Promise<Result> {
  const token = await pullRequestObject(env, pull).hold(BUSY_SECONDS * SECOND);
  try {
    return await work();
  } finally {
    if (token !== null) await pullRequestObject(env, pull).release(token);
  }
}

/** For a post outside a run. Waits a few seconds for the lease, then gives up with a conflict. */
export async function withLease<Result>(
  env: Env,
  settings: Settings,
  pull: PullKey,
  work: (assertHeld: () => Promise<void>) => Promise<Result>,
): Promise<Result> {
  const leaseMs = Math.min(settings.jobs.lease_seconds, MAX_HOLD_SECONDS) * SECOND;
  for (let attempt = 0; attempt < HOLD_ATTEMPTS; attempt += 1) {
    const token = await pullRequestObject(env, pull).hold(leaseMs);
    if (token === null) {
      await scheduler.wait(HOLD_PAUSE_MS);
      continue;
    }
    try {
      return await work(() => assertLease(env, pull, token));
    } finally {
      await pullRequestObject(env, pull).release(token);
    }
  }
  throw new LeaseBusy();
}
