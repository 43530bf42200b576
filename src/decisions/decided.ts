import { desc, eq, sql } from "drizzle-orm";

import { Standing } from "../contract/decision.ts";
import type { Database } from "../platform/database.ts";
import type { Decision } from "./decision.ts";
import { newest } from "./standings.ts";
import { decisions, standings } from "./tables.ts";

/** A finding, as the decision that its standing rests on. */
export interface Decided extends Decision {
  findingId: string;
  standing: Standing;
}

/** The latest decided findings of these repositories, newest first. Each counts once. */
export async function latestDecided(
  db: Database,
  repositoryIds: readonly number[],
  query: { limit: number; only?: Standing; withProtected: boolean },
): Promise<Decided[]> {
  const wanted = query.only ? [query.only] : Standing.options;
  const keys = repositoryIds.flatMap((id) => wanted.map((each) => JSON.stringify([id, each])));
  const matches = sql`repository_id = (key.value ->> 0) and standing = (key.value ->> 1)
    and is_protected <= ${Number(query.withProtected)}`;
  const rows = await db
    .select({ decision: decisions, findingId: standings.findingId, standing: standings.standing })
    .from(standings)
    .innerJoin(decisions, eq(decisions.id, standings.decisionId))
    .where(newest(keys, matches, sql`decided_at`, query.limit))
    .orderBy(desc(standings.decidedAt), desc(sql`${standings}.rowid`));
  return rows.flatMap(({ decision, findingId, standing }) =>
    standing ? [{ ...decision, findingId, standing }] : [],
  );
}
