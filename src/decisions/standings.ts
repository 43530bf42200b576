import { desc, eq, type SQL, sql, type SQLWrapper } from "drizzle-orm";

import type { Standing } from "../contract/decision.ts";
import { type Database, inList } from "../platform/database.ts";
import type { Decision } from "./decision.ts";
import { decisions, standings } from "./tables.ts";

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/**
 * Selects the newest `limit` standings among those that match any of `keys`. Each key gets its own
 * walk down an index, so the rows read do not grow with the log. `matches` reads `key.value`.
 */
function newest(keys: readonly (string | number)[], matches: SQL, time: SQL, limit: number): SQL {
  return sql`${standings}.rowid in (
    select found.rowid from json_each(${JSON.stringify([...new Set(keys)])}) as key
    cross join ${standings} as found on found.rowid in (
      select rowid from ${standings} where ${matches} order by ${time} desc limit ${limit}
    )
    order by found.${time} desc limit ${limit}
  )`;
}

interface StandingsQuery {
  limit: number;
  withProtected?: boolean;
  /** A further condition on the finding's id, applied before the limit. */
  only?: (findingId: SQLWrapper) => SQL | undefined;
}

/**
 * The latest findings with one standing, newest first, each as the decision that it rests on.
 * Protected findings are left out unless asked for.
 */
export async function latestStandings(
  db: Database,
  repositoryIds: readonly number[],
  standing: Standing,
  { limit, withProtected = false, only }: StandingsQuery,
): Promise<Decision[]> {
  const matches = sql`repository_id = key.value and standing = ${standing}
    and is_protected <= ${Number(withProtected)} and ${only?.(standings.findingId) ?? sql`1`}`;
  const rows = await db
    .select({ decision: decisions })
    .from(standings)
    .innerJoin(decisions, eq(decisions.id, standings.decisionId))
    .where(newest(repositoryIds, matches, sql`decided_at`, limit))
    .orderBy(desc(standings.decidedAt), desc(sql`${standings}.rowid`));
  return rows.map(({ decision }) => decision);
}

/**
 * Merges one walk down an index for each place. A recursive query with `order by` is a priority
 * queue, so it reads a row for each place and one for each result, however many a place holds.
 */
function newestVerdicts(
  repositoryId: number,
  column: SQL,
  places: readonly string[],
  limit: number,
): SQL {
  const next = (after: SQL): SQL => sql`(
    select rowid from ${standings}
    where repository_id = ${repositoryId} and ${column} = place.value and verdict_at is not null
      and ${after}
    order by verdict_at desc, rowid desc limit 1
  )`;
  const isOlder = sql`(verdict_at, rowid) < (place.at, place.id)`;
  return sql`${standings}.rowid in (
    with recursive merged(value, at, id) as (
      select place.value, found.verdict_at, found.rowid
      from json_each(${JSON.stringify([...new Set(places)])}) as place
      cross join ${standings} as found on found.rowid = ${next(sql`true`)}
      union all
      select place.value, found.verdict_at, found.rowid
      from merged as place
      cross join ${standings} as found on found.rowid = ${next(isOlder)}
      order by 2 desc, 3 desc limit ${limit}
    )
    select id from merged
  )`;
}

/** One verdict for each finding on these files: same file before same folder, then newest first. */
export async function verdictsNear(
  db: Database,
  repositoryId: number,
  paths: readonly string[],
  limit: number,
): Promise<Decision[]> {
  async function on(column: SQL, places: readonly string[]): Promise<Decision[]> {
    const rows = await db
      .select({ decision: decisions })
      .from(standings)
      .innerJoin(decisions, eq(decisions.id, standings.verdictId))
      .where(newestVerdicts(repositoryId, column, places, limit))
      .orderBy(desc(standings.verdictAt), desc(sql`${standings}.rowid`));
    return rows.map(({ decision }) => decision);
  }

  const sameFile = await on(sql`path`, paths);
  if (sameFile.length === limit) return sameFile;
  const sameFolder = await on(sql`folder`, paths.map(folderOf));
  const taken = new Set(sameFile.map(({ id }) => id));
  return [...sameFile, ...sameFolder.filter(({ id }) => !taken.has(id))].slice(0, limit);
}

export function standingsOfFindings(
  db: Database,
  findingIds: readonly string[],
): Promise<(typeof standings.$inferSelect)[]> {
  return db.select().from(standings).where(inList(standings.findingId, findingIds));
}
