import { type SQL, sql, type SQLWrapper } from "drizzle-orm";

import type { Stores } from "../../guidance/revisions.ts";
import { inList } from "../../platform/database.ts";
import { promotedFindings, promotions } from "./tables.ts";
import { currentWording, skillFinder } from "./team-rules.ts";

/** Given a column of finding ids, the condition that no rule covers that finding's decisions. */
export type Uncovered = (findingId: SQLWrapper) => SQL | undefined;

/**
 * For the reviews of one repository, or with null for any that runs the team default. Only a rule
 * in the skill that they run covers anything, so deleting one brings its decisions back.
 */
export async function uncoveredByRules(
  stores: Stores,
  repositoryId: number | null,
): Promise<Uncovered> {
  const all = await stores.db.select().from(promotions);
  if (all.length === 0) return () => undefined;
  const skill = await skillFinder(stores)(repositoryId === null ? [] : [repositoryId]);
  const inForce = all.filter(({ rule }) => currentWording(skill, rule)).map(({ id }) => id);
  // The unary plus keeps SQLite from probing the key once for every rule.
  const isInForce = inList(sql`+${promotedFindings.promotionId}`, inForce);
  return (findingId) =>
    sql`not exists (select 1 from ${promotedFindings} where ${promotedFindings.findingId} = ${findingId} and ${isInForce})`;
}
