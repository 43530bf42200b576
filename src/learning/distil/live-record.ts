import { count, eq, isNotNull, and, sql } from "drizzle-orm";

import { type Database, inList } from "../../platform/database.ts";
import { standings } from "../decisions/tables.ts";
import { INSTALL_LEVEL, type Learning } from "../learnings/learning.ts";
import { activeLearnings } from "../learnings/queries.ts";
import { suspendLearning } from "../learnings/store.ts";
import { hasFailedAudits, type LiveRecord, RETIRED_BY_AUDIT } from "./audit.ts";
import { learningMatches as matches } from "./tables.ts";

export interface StoredRecord extends LiveRecord {
  shown: number;
  /** The finding that was decided last. */
  latest: string | null;
}

/** What a person or an agent said is obeyed every time. Only a job's learning is tested. */
export function isAudited({ added }: Learning): boolean {
  return added === null;
}

/** By learning id. Decisions from before its latest confirmation no longer count against it. */
export async function liveRecords(
  db: Database,
  learnings: readonly Learning[],
): Promise<Map<number, StoredRecord>> {
  if (learnings.length === 0) return new Map();
  const { learningId, findingId, isAudit } = matches;
  const isWanted = inList(
    learningId,
    learnings.map(({ id }) => id),
  );
  const [totals, decided] = await Promise.all([
    db
      .select({ learningId, matched: count(), shown: sql<number>`sum(${isAudit})` })
      .from(matches)
      .where(isWanted)
      .groupBy(learningId),
    db
      .select({ learningId, findingId, standing: standings.standing, at: standings.decidedAt })
      .from(matches)
      .innerJoin(standings, eq(standings.findingId, findingId))
      .where(and(isWanted, isNotNull(standings.standing)))
      .orderBy(standings.decidedAt),
  ]);
  return new Map(
    learnings.map(({ id, confirmation }) => {
      const { matched = 0, shown = 0 } = totals.find((row) => row.learningId === id) ?? {};
      const since = confirmation?.at ?? 0;
      const own = decided.filter((row) => row.learningId === id && (row.at ?? 0) > since);
      const wasKept = own.map(({ standing }) => standing !== "dropped");
      return [id, { matched, shown, wasKept, latest: own.at(-1)?.findingId ?? null }];
    }),
  );
}

export async function isAnyMatched(db: Database, findingIds: readonly string[]): Promise<boolean> {
  if (findingIds.length === 0) return false;
  return (await db.$count(matches, inList(matches.findingId, findingIds))) > 0;
}

/** Suspends the automatic learnings whose findings this repository has begun to keep. */
export async function retireContradicted(db: Database, repositoryId: number): Promise<void> {
  const active = await Promise.all([
    activeLearnings(db, repositoryId),
    activeLearnings(db, INSTALL_LEVEL),
  ]);
  for (const [id, record] of await liveRecords(db, active.flat().filter(isAudited))) {
    if (!hasFailedAudits(record)) continue;
    await suspendLearning(db, id, { reason: RETIRED_BY_AUDIT, key: `audit:${record.latest}` });
  }
}
