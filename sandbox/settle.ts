import { now } from "./clock.ts";
import type { StandInGitHub } from "./github/server.ts";
import type { RunningWorker } from "./worker/running-worker.ts";

export interface SettleOptions {
  /** Runs the cron handler first; a time stands in for the one it was scheduled at. */
  cron?: boolean | Date;
  /** False leaves out retries, delayed messages and alarms that are not yet due. */
  delayed?: boolean;
  timeoutMs?: number;
}

const DEFAULT_TIMEOUT_MS = 90_000;
const LONGEST_POLL_MS = 1000;
const MAX_LINES_REPORTED = 20;

function notSettled(timeoutMs: number, work: string[]): Error {
  const lines = work.length > 0 ? work.slice(0, MAX_LINES_REPORTED) : ["new work keeps starting"];
  if (work.length > lines.length) lines.push(`and ${work.length - lines.length} more`);
  const heading = `The sandbox did not settle in ${timeoutMs / 1000} s. Still outstanding:`;
  return new Error([heading, ...lines].join("\n- "));
}

/**
 * Each side can wake the other: a post causes a webhook, and a webhook a message. So the work has
 * ended only when the Worker is quiet, GitHub is idle, and the Worker started nothing in between.
 */
export async function settle(
  worker: RunningWorker,
  github: StandInGitHub,
  { cron = false, delayed = true, timeoutMs = DEFAULT_TIMEOUT_MS }: SettleOptions,
): Promise<void> {
  const deadline = Date.now() + timeoutMs;
  // A real tick is minutes from the last, so it does not race the deliveries that were just made.
  if (cron) await settle(worker, github, { delayed: false, timeoutMs });
  if (cron) await worker.probe("cron", cron === true ? now() : cron.getTime());
  let quietAt: number | undefined;
  for (;;) {
    await github.idle();
    const waitMs = Math.min(LONGEST_POLL_MS, deadline - Date.now());
    const { work, activity } = await worker.probe("outstanding", { waitMs, delayed });
    if (work.length === 0 && activity === quietAt) return;
    const hasJustEnded = work.length === 0 && quietAt === undefined;
    if (Date.now() >= deadline && !hasJustEnded) throw notSettled(timeoutMs, work);
    quietAt = work.length === 0 ? activity : undefined;
  }
}
