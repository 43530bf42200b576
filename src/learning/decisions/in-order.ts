import { eq, sql } from "drizzle-orm";

import { Standing } from "../../contract/decision.ts";
import type { Database } from "../../platform/database.ts";
import { inMergedRuns } from "../../platform/merged-runs.ts";
import type { Decision } from "./decision.ts";
import { decisions, standings } from "./tables.ts";

/** A standing's time and row, which order the whole table. */
export type Position = readonly [number, number];

/** Decided findings, oldest first. */
export async function standingsAfter(
  db: Database,
  repositoryIds: readonly number[],
  after: Position,
  limit: number,
): Promise<{ decision: Decision; standing: Standing; position: Position }[]> {
  const rowid = sql<number>`${standings}.rowid`;
  const page = inMergedRuns({
    table: standings,
    runs: { repository_id: repositoryIds, standing: Standing.options },
    order: ["decided_at", "rowid"],
    direction: "asc",
    after,
    limit,
  });
  const rows = await db
    .select({ decision: decisions, standing: sql<Standing>`${standings.standing}`, rowid })
    .from(standings)
    .innerJoin(decisions, eq(decisions.id, standings.decisionId))
    .where(page)
    .orderBy(standings.decidedAt, rowid);
  return rows.map((each) => ({ ...each, position: [each.decision.at, each.rowid] }));
}
