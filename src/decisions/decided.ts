import { desc, eq, type SQL, sql } from "drizzle-orm";

import { Standing } from "../contract/decision.ts";
import type { Database } from "../platform/database.ts";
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
}

/**
 * The index holds a run of rows for each repository and standing. A recursive query with an order
 * is a priority queue, which merges the runs and reads no more of each than it returns.
 */
function newestRowIds(repositoryIds: readonly number[], query: DecidedQuery): SQL {
  function nextInRun(run: SQL, position: SQL): SQL {
    return sql`(select rowid from ${standings}
      where (repository_id, standing) = (${run}) and ${position}
        and is_protected <= ${Number(query.withProtected)}
      order by decided_at desc, rowid desc limit 1)`;
  }
  const sameRun = sql`merged.run_repository, merged.run_standing`;
  const found = sql`found.rowid, found.decided_at, found.repository_id, found.standing`;
  return sql`with recursive merged(row_id, time, run_repository, run_standing) as (
    select ${found} from json_each(${JSON.stringify(repositoryIds)}) as repository
    cross join json_each(${JSON.stringify(query.only ? [query.only] : Standing.options)}) as wanted
    cross join ${standings} as found
      on found.rowid = ${nextInRun(sql`repository.value, wanted.value`, sql`true`)}
    union all
    select ${found} from merged cross join ${standings} as found on found.rowid = coalesce(
      ${nextInRun(sameRun, sql`decided_at = merged.time and rowid < merged.row_id`)},
      ${nextInRun(sameRun, sql`decided_at < merged.time`)}
    )
    order by 2 desc, 1 desc limit ${query.limit}
  ) select row_id from merged`;
}

/** The latest decided findings of these repositories, newest first. Each counts once. */
export async function latestDecided(
  db: Database,
  repositoryIds: readonly number[],
  query: DecidedQuery,
): Promise<Decided[]> {
  const rows = await db
    .select({ decision: decisions, findingId: standings.findingId, standing: standings.standing })
    .from(standings)
    .innerJoin(decisions, eq(decisions.id, standings.decisionId))
    .where(sql`${standings}.rowid in (${newestRowIds(repositoryIds, query)})`)
    .orderBy(desc(standings.decidedAt), desc(sql`${standings}.rowid`));
  return rows.flatMap(({ decision, findingId, standing }) =>
    standing ? [{ ...decision, findingId, standing }] : [],
  );
}
