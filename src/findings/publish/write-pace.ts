import { setTimeout as sleep } from "node:timers/promises";

import { SECOND } from "../../platform/time.ts";

/** GitHub asks for a pause between writes. The lease is checked after it, as it may run out. */
export function pacedWrites(
  seconds: number,
  assertLease: () => Promise<void>,
): () => Promise<void> {
  let hasWritten = false;
  return async () => {
    if (hasWritten && seconds > 0) await sleep(seconds * SECOND);
    hasWritten = true;
    await assertLease();
  };
}
