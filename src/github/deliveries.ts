import { z } from "zod";

import { DAY } from "../platform/time.ts";
import type { GitHubApi } from "./app.ts";

/** How long GitHub lists a delivery, and can send it again. */
export const DELIVERY_WINDOW = 3 * DAY;

const Delivery = z.object({
  // Ids have passed 2^53. Octokit parses those as bigints.
  id: z.union([z.number(), z.bigint()]).transform(String),
  guid: z.string(),
  event: z.string(),
  delivered_at: z.string(),
  status_code: z.number(),
});
export type Delivery = z.infer<typeof Delivery>;

/** Newest first. All are listed, because GitHub's filter for failures misses time-outs. */
export async function recentDeliveries(app: GitHubApi, maxPages: number): Promise<Delivery[]> {
  const since = Date.now() - DELIVERY_WINDOW;
  const deliveries: Delivery[] = [];
  let pages = 0;
  for await (const page of app.paginate.iterator("GET /app/hook/deliveries", { per_page: 100 })) {
    const recent = z
      .array(Delivery)
      .parse(page.data)
      .filter(({ delivered_at }) => Date.parse(delivered_at) >= since);
    deliveries.push(...recent);
    pages += 1;
    if (recent.length < page.data.length || pages === maxPages) break;
  }
  // The ping greets a new App before its secret is stored, so it always fails and never matters.
  return deliveries.filter(({ event }) => event !== "ping");
}

export async function askForRedelivery(app: GitHubApi, { id }: Delivery): Promise<void> {
  await app.request(`POST /app/hook/deliveries/${id}/attempts`);
}

export function succeeded({ status_code }: Delivery): boolean {
  return status_code >= 200 && status_code < 300;
}

/** The last attempt at each delivery that never arrived, by the guid that its attempts share. */
export function lostDeliveries(newestFirst: Delivery[]): Map<string, Delivery> {
  const lost = new Map(newestFirst.toReversed().map((delivery) => [delivery.guid, delivery]));
  for (const { guid } of newestFirst.filter(succeeded)) lost.delete(guid);
  return lost;
}
