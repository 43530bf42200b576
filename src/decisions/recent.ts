import { desc, sql } from "drizzle-orm";

import type { DecisionSource } from "../contract/decision.ts";
import type { Database } from "../platform/database.ts";
import type { Decision } from "./decision.ts";
import { decisions } from "./tables.ts";

interface RecentQuery {
  repositoryIds: readonly number[];
  sources: readonly DecisionSource[];
  /** The time and id of the last decision of the page before. */
  after?: readonly [number, string];
  limit: number;
}

/** Newest first. Each repository and source gets its own short walk down the index. */
export function recentDecisions(db: Database, query: RecentQuery): Promise<Decision[]> {
  const { repositoryIds, sources, after = [Number.MAX_SAFE_INTEGER, ""], limit } = query;
  const keys = repositoryIds.flatMap((id) => sources.map((source) => [id, source]));
  const page = sql`${decisions}.rowid in (
    select found.rowid from json_each(${JSON.stringify(keys)}) as key
    cross join ${decisions} as found on found.rowid in (
      select rowid from ${decisions}
      where repository_id = key.value ->> 0 and source = key.value ->> 1
        and (at, id) < (${after[0]}, ${after[1]})
      order by at desc, id desc limit ${limit}
    )
    order by found.at desc, found.id desc limit ${limit}
  )`;
  return db.select().from(decisions).where(page).orderBy(desc(decisions.at), desc(decisions.id));
}
