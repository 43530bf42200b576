import { setTimeout as sleep } from "node:timers/promises";

import type { Outage } from "./plan.ts";
import { RETRY_SECONDS, type World } from "./world.ts";

/** Sixteen minutes at the default `jobs.retry_seconds`, which outlasts every ordinary retry. */
const SHORTEST_MS = 32 * RETRY_SECONDS * 1000;

/** Fails every request to a service while `meanwhile` runs, and for long enough. */
export async function duringOutage(
  world: World,
  { service, ...failure }: Outage,
  meanwhile: () => Promise<void>,
): Promise<void> {
  const { faults } = world.sandbox[service];
  const from = Date.now();
  faults.clear();
  faults.add({ ...failure, times: Number.MAX_SAFE_INTEGER });
  await Promise.all([meanwhile(), sleep(SHORTEST_MS)]);
  faults.clear();
  world.outages.push({ service, from, until: Date.now() });
}
