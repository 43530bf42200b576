import type { Settings } from "../contract/settings.ts";
import { Fault } from "../platform/fault.ts";
import { HOUR, SECOND } from "../platform/time.ts";

const MAX_WAIT_SECONDS = 3600;

// In units of `jobs.retry_seconds`. By default that is five minutes between tries, for six hours.
const LONGEST_OUTAGE_WAIT = 10;
const OUTAGE_PATIENCE = 720;
const LONGEST_OUTAGE = 6 * HOUR;

/** How long a piece of work has been delayed by an outage. */
export interface Delay {
  since: number;
  waits: number;
}

/** As long as the other side asked for, or else twice as long with each attempt. */
export function backoffSeconds(settings: Settings, attempt: number, error: unknown): number {
  const told = error instanceof Fault ? error.retryAfterSeconds : undefined;
  const growing = settings.jobs.retry_seconds * 2 ** Math.max(0, attempt - 1);
  return Math.min(told ?? growing, MAX_WAIT_SECONDS);
}

/** The next wait for a service that is failing. Null when the work has waited long enough. */
export function outageWaitSeconds(
  { jobs: { retry_seconds: unit } }: Settings,
  { since, waits }: Delay,
  fault: Fault,
  now: number,
): number | null {
  const waited = now - since;
  const hasTriedEnough = waits >= OUTAGE_PATIENCE / LONGEST_OUTAGE_WAIT;
  if (waited >= LONGEST_OUTAGE) return null;
  if (hasTriedEnough && waited >= OUTAGE_PATIENCE * unit * SECOND) return null;
  const growing = unit * Math.min(2 ** waits, LONGEST_OUTAGE_WAIT);
  return Math.min(Math.max(fault.retryAfterSeconds ?? 0, growing), MAX_WAIT_SECONDS);
}

/** Safe to show: an error that is not a `Fault` could hold anything. */
export function reasonFor(error: unknown): string {
  return error instanceof Fault
    ? error.message
    : "An internal error stopped it. See the Worker's log.";
}
