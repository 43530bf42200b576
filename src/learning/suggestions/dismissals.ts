import { and, desc } from "drizzle-orm";

import type { Account } from "../../contract/vocabulary.ts";
import { type Database, inList, type Statement } from "../../platform/database.ts";
import { anchorRows, ANCHORS_READ } from "./anchors.ts";
import type { Cluster } from "./clusters.ts";
import { type Complaint, withComplaint } from "./complaint.ts";
import { dismissedFindings } from "./tables.ts";

export type Dismissal = typeof dismissedFindings.$inferSelect & Complaint;

/** Newest first. */
export async function readDismissals(
  db: Database,
  repositoryIds: readonly number[],
): Promise<Dismissal[]> {
  const rows = await db
    .select()
    .from(dismissedFindings)
    .where(inList(dismissedFindings.repositoryId, repositoryIds))
    .orderBy(desc(dismissedFindings.at))
    .limit(ANCHORS_READ);
  return rows.map(withComplaint);
}

export function dismiss(
  db: Database,
  { members, outcome, signature }: Cluster,
  who: { by: Account; note: string | null },
): Statement[] {
  return anchorRows(members, { ...who, outcome, signature, at: Date.now() }).map((rows) =>
    db.insert(dismissedFindings).values(rows).onConflictDoNothing(),
  );
}

/** Takes back whole dismissals, as far as they concern these repositories. */
export function restore(
  db: Database,
  dismissals: readonly Dismissal[],
  repositoryIds: readonly number[],
): Statement {
  const signatures = [...new Set(dismissals.map(({ signature }) => signature))];
  const { signature, repositoryId } = dismissedFindings;
  return db
    .delete(dismissedFindings)
    .where(and(inList(signature, signatures), inList(repositoryId, repositoryIds)));
}
