import { desc } from "drizzle-orm";

import type { DecisionSource } from "../../contract/decision.ts";
import type { Database } from "../../platform/database.ts";
import { inMergedRuns } from "../../platform/merged-runs.ts";
import type { Decision } from "./decision.ts";
import { decisions } from "./tables.ts";

interface RecentQuery {
  repositoryIds: readonly number[];
  sources: readonly DecisionSource[];
  /** The time and id of the last decision of the page before. */
  after?: readonly [number, string];
  limit: number;
}

/** Newest first. */
export function recentDecisions(db: Database, query: RecentQuery): Promise<Decision[]> {
  const { repositoryIds, sources, after, limit } = query;
  const runs = { repository_id: repositoryIds, source: sources };
  const page = inMergedRuns({ table: decisions, runs, order: ["at", "id"], after, limit });
  return db.select().from(decisions).where(page).orderBy(desc(decisions.at), desc(decisions.id));
}
