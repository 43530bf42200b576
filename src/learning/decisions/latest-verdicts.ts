import { and, desc, eq } from "drizzle-orm";

import type { Database } from "../../platform/database.ts";
import type { Decision } from "./decision.ts";
import { decisions, standings } from "./tables.ts";

/** Of a repository's latest `within` verdicts, those that still speak for their finding. */
export async function latestVerdicts(
  db: Database,
  repositoryId: number,
  within: number,
): Promise<Decision[]> {
  const rows = await db
    .select({ decision: decisions, leading: standings.verdictId })
    .from(decisions)
    .leftJoin(standings, eq(standings.findingId, decisions.findingId))
    .where(and(eq(decisions.repositoryId, repositoryId), eq(decisions.source, "verdict")))
    .orderBy(desc(decisions.at), desc(decisions.id))
    .limit(within);
  return rows.flatMap(({ decision, leading }) => (decision.id === leading ? decision : []));
}
