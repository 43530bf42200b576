import type { Settings } from "../contract/settings.ts";
import { Fault } from "../platform/fault.ts";

const MAX_WAIT_SECONDS = 3600;

/** As long as the other side asked for, or else twice as long with each attempt. */
export function backoffSeconds(settings: Settings, attempt: number, error: unknown): number {
  const told = error instanceof Fault ? error.retryAfterSeconds : undefined;
  const growing = settings.jobs.retry_seconds * 2 ** Math.max(0, attempt - 1);
  return Math.min(told ?? growing, MAX_WAIT_SECONDS);
}

/** Safe to show: an error that is not a `Fault` could hold anything. */
export function reasonFor(error: unknown): string {
  return error instanceof Fault
    ? error.message
    : "An internal error stopped it. See the Worker's log.";
}
