import { and, count, desc, eq, gte, sql } from "drizzle-orm";

import type { MissFigures } from "../../contract/api/misses.ts";
import type { MissSource } from "../../contract/miss.ts";
import { type Database, inList } from "../../platform/database.ts";
import { inMergedRuns } from "../../platform/merged-runs.ts";
import { rateOf } from "../insights/rates.ts";
import { merges } from "../outcomes/tables.ts";
import { misses } from "./tables.ts";

export type Miss = typeof misses.$inferSelect;

interface MissQuery {
  repositoryIds: number[];
  source?: MissSource;
  number?: number;
  /** The time and id of the last miss of the page before. */
  after?: readonly [number, string];
  limit: number;
}

/** Newest first. */
export function listMisses(db: Database, query: MissQuery): Promise<Miss[]> {
  const { repositoryIds, source, number, after, limit } = query;
  const newest = inMergedRuns({
    table: misses,
    runs: { repository_id: repositoryIds },
    order: ["at", "id"],
    where: and(source && sql`source = ${source}`, number ? sql`number = ${number}` : undefined),
    after,
    limit,
  });
  return db.select().from(misses).where(newest).orderBy(desc(misses.at), desc(misses.id));
}

/** Misses that came to light since then, against the reviewed pull requests merged since then. */
export async function missFigures(
  db: Database,
  repositoryIds: readonly number[],
  since: number,
): Promise<MissFigures> {
  const [found, merged] = await Promise.all([
    db
      .select({ source: misses.source, count: count() })
      .from(misses)
      .where(and(inList(misses.repositoryId, repositoryIds), gte(misses.at, since)))
      .groupBy(misses.source),
    db.$count(
      merges,
      and(
        inList(merges.repositoryId, repositoryIds),
        gte(merges.at, since),
        eq(merges.wasReviewed, true),
      ),
    ),
  ]);
  const countOf = (source: MissSource): number =>
    found.find((row) => row.source === source)?.count ?? 0;
  const total = found.reduce((sum, row) => sum + row.count, 0);
  return {
    total,
    bySource: { fix: countOf("fix"), revert: countOf("revert"), reviewer: countOf("reviewer") },
    merges: merged,
    per100Merges: rateOf(100 * total, merged),
  };
}
