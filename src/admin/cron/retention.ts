import type { Install } from "../../install/install.ts";
import { DAY } from "../../platform/time.ts";
import { JOURNALS } from "../../pulls/runs/journal.ts";

/** Both hold source code, so neither is kept longer than it is of use. */
const LIFETIMES = { [JOURNALS]: 30 * DAY, "snapshots/": DAY };

async function removeOlder(bucket: R2Bucket, prefix: string, before: number): Promise<void> {
  let cursor: string | undefined;
  do {
    const page = await bucket.list({ prefix, cursor });
    const expired = page.objects.filter(({ uploaded }) => uploaded.getTime() < before);
    if (expired.length > 0) await bucket.delete(expired.map(({ key }) => key));
    cursor = page.truncated ? page.cursor : undefined;
  } while (cursor);
}

export async function applyRetention({ env }: Install, now: number): Promise<void> {
  for (const [prefix, lifetime] of Object.entries(LIFETIMES)) {
    await removeOlder(env.BUCKET, prefix, now - lifetime);
  }
}
