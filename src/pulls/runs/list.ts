import { and, desc, eq, inArray, isNull, ne, type SQL, sql } from "drizzle-orm";

import type { RunStatus, Verb } from "../../contract/vocabulary.ts";
import { people } from "../../install/access/tables.ts";
import { type Database, inList } from "../../platform/database.ts";
import type { PullRow } from "../store.ts";
import { pullRequests } from "../tables.ts";
import type { Run } from "./store.ts";
import { runs } from "./tables.ts";

const isOpen = eq(pullRequests.state, "open");

const GROUPS = {
  waiting: and(eq(runs.status, "staged"), isOpen),
  active: inArray(runs.status, ["queued", "running"]),
  // As an expression, the status cannot draw SQLite away from the index by time.
  ended: sql`(+${runs.status} not in ('queued', 'running', 'staged') or (+${runs.status} = 'staged' and ${ne(pullRequests.state, "open")}))`,
  retryable: and(eq(runs.status, "refused"), isNull(runs.retriedAs), isOpen),
  failed: and(eq(runs.status, "failed"), isNull(runs.retriedAs), isOpen),
} satisfies Record<string, SQL | undefined>;

export interface RunQuery {
  repositoryIds: number[];
  number?: number;
  verb?: Verb;
  status?: RunStatus;
  group?: keyof typeof GROUPS;
  /** The pull request's author, or whoever asked for the run. */
  accountId?: number;
  /** The time and id of the last run of the page before. */
  after?: readonly [number, string];
  limit: number;
}

/** A bot or an outside contributor cannot post a staged run, so it waits for every maintainer. */
function fallsTo(accountId: number, group: RunQuery["group"]): SQL {
  const owners = sql`(${pullRequests.authorId}, coalesce(${runs.askedBy} ->> '$.id', 0))`;
  const isTheirs = sql`${accountId} in ${owners}`;
  if (group !== "waiting") return isTheirs;
  return sql`(${isTheirs} or not exists (select 1 from ${people} where ${people.id} in ${owners}))`;
}

export async function listRuns(
  db: Database,
  { repositoryIds, number, verb, status, group, accountId, after, limit }: RunQuery,
): Promise<{ run: Run; pull: PullRow | null }[]> {
  const [only, ...others] = repositoryIds;
  // Few runs are active, so sorting them costs less than walking an index by time.
  const time = group === "active" ? sql`+${runs.createdAt}` : runs.createdAt;
  return db
    .select({ run: runs, pull: pullRequests })
    .from(runs)
    .leftJoin(
      pullRequests,
      and(eq(pullRequests.repositoryId, runs.repositoryId), eq(pullRequests.number, runs.number)),
    )
    .where(
      and(
        only !== undefined && others.length === 0
          ? eq(runs.repositoryId, only)
          : inList(sql`+${runs.repositoryId}`, repositoryIds),
        number === undefined ? undefined : eq(runs.number, number),
        verb && eq(runs.verb, verb),
        status && eq(runs.status, status),
        group && GROUPS[group],
        accountId === undefined ? undefined : fallsTo(accountId, group),
        after && sql`(${runs.createdAt}, ${runs.id}) < (${after[0]}, ${after[1]})`,
      ),
    )
    .orderBy(desc(time), desc(runs.id))
    .limit(limit);
}
