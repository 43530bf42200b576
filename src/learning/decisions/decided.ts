import { and, desc, eq, type SQL, sql, type SQLWrapper } from "drizzle-orm";

import { Standing } from "../../contract/decision.ts";
import type { Database } from "../../platform/database.ts";
import { inMergedRuns } from "../../platform/merged-runs.ts";
import type { Decision } from "./decision.ts";
import { decisions, standings } from "./tables.ts";

/** A finding, as the decision that its standing rests on. */
export interface Decided extends Decision {
  findingId: string;
  standing: Standing;
}

interface DecidedQuery {
  limit: number;
  only?: Standing;
  withProtected: boolean;
  /** A further condition on the finding's id, applied before the limit. */
  where?: (findingId: SQLWrapper) => SQL | undefined;
}

/** The latest decided findings of these repositories, newest first. Each counts once. */
export async function latestDecided(
  db: Database,
  repositoryIds: readonly number[],
  { limit, only, withProtected, where }: DecidedQuery,
): Promise<Decided[]> {
  const newest = inMergedRuns({
    table: standings,
    runs: { repository_id: repositoryIds, standing: only ? [only] : Standing.options },
    order: ["decided_at", "rowid"],
    where: and(sql`is_protected <= ${Number(withProtected)}`, where?.(standings.findingId)),
    limit,
  });
  const rows = await db
    .select({ decision: decisions, findingId: standings.findingId, standing: standings.standing })
    .from(standings)
    .innerJoin(decisions, eq(decisions.id, standings.decisionId))
    .where(newest)
    .orderBy(desc(standings.decidedAt), desc(sql`${standings}.rowid`));
  return rows.flatMap(({ decision, findingId, standing }) =>
    standing ? [{ ...decision, findingId, standing }] : [],
  );
}
