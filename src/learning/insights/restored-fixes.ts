import { and, eq, gte, sql } from "drizzle-orm";

import { findings } from "../../findings/tables.ts";
import { type Database, inList } from "../../platform/database.ts";
import { runs } from "../../pulls/runs/tables.ts";

/** Fixed findings, posted since then, that are older than this install's first run: another paid. */
export async function countRestoredFixes(
  db: Database,
  repositoryIds: readonly number[],
  since: number,
): Promise<number> {
  const isRestoredFix = and(
    inList(findings.repositoryId, repositoryIds),
    eq(findings.status, "fixed"),
    sql`${findings.createdAt} < coalesce((select min(first.created_at) from ${runs} as first), ${Date.now()})`,
    gte(findings.postedAt, since),
  );
  return await db.$count(findings, isRestoredFix);
}
