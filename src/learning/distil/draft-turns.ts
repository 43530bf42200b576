import { and, eq, lte, or } from "drizzle-orm";

import { type Database, inList, type Statement } from "../../platform/database.ts";
import { HOUR } from "../../platform/time.ts";
import { draftedFindings, draftings } from "../learnings/tables.ts";

const PAUSE = 6 * HOUR;

/** False during the pause after another request's turn. */
export async function takeTurn(
  db: Database,
  repositoryId: number,
  requestId: string,
): Promise<boolean> {
  const turn = { repositoryId, requestId, startedAt: Date.now(), isWaiting: false };
  const taken = await db
    .insert(draftings)
    .values(turn)
    .onConflictDoUpdate({
      target: draftings.repositoryId,
      set: turn,
      setWhere: or(
        lte(draftings.startedAt, turn.startedAt - PAUSE),
        eq(draftings.requestId, requestId),
      ),
    })
    .returning();
  return taken.length > 0;
}

/** After this, another delivery of the request pays for nothing. */
export function endTurn(db: Database, repositoryId: number): Statement {
  return db
    .update(draftings)
    .set({ requestId: "" })
    .where(eq(draftings.repositoryId, repositoryId));
}

export function setWaiting(db: Database, repositoryId: number, isWaiting: boolean): Statement {
  return db.update(draftings).set({ isWaiting }).where(eq(draftings.repositoryId, repositoryId));
}

/** The repositories that were left waiting, and whose pause is over. */
export async function dueForDrafting(db: Database, now: number): Promise<number[]> {
  const due = await db
    .select()
    .from(draftings)
    .where(and(eq(draftings.isWaiting, true), lte(draftings.startedAt, now - PAUSE)));
  return due.map(({ repositoryId }) => repositoryId);
}

export async function alreadyDrafted(db: Database, findingIds: string[]): Promise<Set<string>> {
  const rows = await db
    .select()
    .from(draftedFindings)
    .where(inList(draftedFindings.findingId, findingIds));
  return new Set(rows.map(({ findingId }) => findingId));
}

export function markDrafted(db: Database, findingIds: string[]): Statement {
  return db.insert(draftedFindings).values(findingIds.map((findingId) => ({ findingId })));
}
