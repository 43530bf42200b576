import { lt, sql } from "drizzle-orm";
import { z } from "zod";

import type { GitHubApi } from "../github/app.ts";
import { type Database, inList } from "../platform/database.ts";
import { DAY } from "../platform/time.ts";
import { redeliveries } from "./tables.ts";

// GitHub can redeliver for three days.
const WINDOW = 3 * DAY;
const MAX_PAGES = 30;
const MAX_ASKS_PER_SWEEP = 50;
const MAX_ASKS_PER_DELIVERY = 5;

const Delivery = z.object({
  // Ids have passed 2^53. Octokit parses those as bigints.
  id: z.union([z.number(), z.bigint()]).transform(String),
  guid: z.string(),
  delivered_at: z.string(),
  status_code: z.number(),
});
type Delivery = z.infer<typeof Delivery>;

/** All are listed, because GitHub's own filter for failures misses those that timed out. */
async function recentDeliveries(app: GitHubApi, since: number): Promise<Delivery[]> {
  const deliveries: Delivery[] = [];
  let pages = 0;
  for await (const page of app.paginate.iterator("GET /app/hook/deliveries", { per_page: 100 })) {
    const recent = z
      .array(Delivery)
      .parse(page.data)
      .filter(({ delivered_at }) => Date.parse(delivered_at) >= since);
    deliveries.push(...recent);
    pages += 1;
    if (recent.length < page.data.length || pages === MAX_PAGES) break;
  }
  return deliveries;
}

function succeeded({ status_code }: Delivery): boolean {
  return status_code >= 200 && status_code < 300;
}

/** GitHub never retries a delivery by itself. Returns how many it was asked to send again. */
export async function sweepDeliveries(db: Database, app: GitHubApi): Promise<number> {
  const now = Date.now();
  await db.delete(redeliveries).where(lt(redeliveries.askedAt, now - 2 * WINDOW));
  const deliveries = await recentDeliveries(app, now - WINDOW);
  // Every attempt at one delivery shares its guid.
  const lost = new Map(deliveries.toReversed().map((delivery) => [delivery.guid, delivery]));
  for (const { guid } of deliveries.filter(succeeded)) lost.delete(guid);

  const asked = await db
    .select()
    .from(redeliveries)
    .where(inList(redeliveries.guid, [...lost.keys()]));
  for (const { guid, attempts } of asked) if (attempts >= MAX_ASKS_PER_DELIVERY) lost.delete(guid);

  const due = [...lost.values()].slice(0, MAX_ASKS_PER_SWEEP);
  for (const { id, guid } of due) {
    await db
      .insert(redeliveries)
      .values({ guid, attempts: 1, askedAt: now })
      .onConflictDoUpdate({
        target: redeliveries.guid,
        set: { attempts: sql`${redeliveries.attempts} + 1`, askedAt: now },
      });
    await app.request(`POST /app/hook/deliveries/${id}/attempts`);
  }
  return due.length;
}
