import { lt, sql } from "drizzle-orm";

import type { GitHubApi } from "../../github/app.ts";
import {
  askForRedelivery,
  DELIVERY_WINDOW,
  lostDeliveries,
  recentDeliveries,
} from "../../github/deliveries.ts";
import { type Database, inList } from "../../platform/database.ts";
import { redeliveries } from "../failed-jobs/tables.ts";

const MAX_PAGES = 30;
const MAX_ASKS_PER_SWEEP = 50;
const MAX_ASKS_PER_DELIVERY = 5;

/** GitHub never retries a delivery by itself. Returns how many it was asked to send again. */
export async function sweepDeliveries(db: Database, app: GitHubApi): Promise<number> {
  const now = Date.now();
  await db.delete(redeliveries).where(lt(redeliveries.askedAt, now - 2 * DELIVERY_WINDOW));
  const lost = lostDeliveries(await recentDeliveries(app, MAX_PAGES));

  const asked = await db
    .select()
    .from(redeliveries)
    .where(inList(redeliveries.guid, [...lost.keys()]));
  for (const { guid, attempts } of asked) if (attempts >= MAX_ASKS_PER_DELIVERY) lost.delete(guid);

  const due = [...lost.values()].slice(0, MAX_ASKS_PER_SWEEP);
  for (const delivery of due) {
    await db
      .insert(redeliveries)
      .values({ guid: delivery.guid, attempts: 1, askedAt: now })
      .onConflictDoUpdate({
        target: redeliveries.guid,
        set: { attempts: sql`${redeliveries.attempts} + 1`, askedAt: now },
      });
    await askForRedelivery(app, delivery);
  }
  return due.length;
}
