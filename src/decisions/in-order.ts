import { eq, sql } from "drizzle-orm";

import { Standing } from "../contract/decision.ts";
import type { Database } from "../platform/database.ts";
import type { Decision } from "./decision.ts";
import { decisions, standings } from "./tables.ts";

/** A standing's time and row, which order the whole table. */
export type Position = readonly [number, number];

/** Decided findings, oldest first. Each repository and standing is its own walk up the index. */
export async function standingsAfter(
  db: Database,
  repositoryIds: readonly number[],
  [time, row]: Position,
  limit: number,
): Promise<{ decision: Decision; standing: Standing; position: Position }[]> {
  const rowid = sql<number>`${standings}.rowid`;
  const next = sql`
    select found.rowid from json_each(${JSON.stringify(repositoryIds)}) as repository
    cross join json_each(${JSON.stringify(Standing.options)}) as wanted
    cross join ${standings} as found on found.rowid in (
      select rowid from ${standings}
      where repository_id = repository.value and standing = wanted.value
        and decided_at >= ${time} and (decided_at > ${time} or rowid > ${row})
      order by decided_at, rowid limit ${limit}
    )
    order by found.decided_at, found.rowid limit ${limit}`;
  const rows = await db
    .select({ decision: decisions, standing: sql<Standing>`${standings.standing}`, rowid })
    .from(standings)
    .innerJoin(decisions, eq(decisions.id, standings.decisionId))
    .where(sql`${rowid} in (${next})`)
    .orderBy(standings.decidedAt, rowid);
  return rows.map((each) => ({ ...each, position: [each.decision.at, each.rowid] }));
}
