import { and, desc, eq, isNull, lt, or } from "drizzle-orm";

import type { DraftState } from "../../contract/api/suggestions.ts";
import { type Database, inList } from "../../platform/database.ts";
import { MINUTE } from "../../platform/time.ts";
import { ruleDrafts } from "./tables.ts";

export const DRAFT_TIMEOUT = 2 * MINUTE;
/** A claim this old belongs to a request that died. */
const CLAIM_LAPSES = DRAFT_TIMEOUT + MINUTE;

export type DraftRow = typeof ruleDrafts.$inferSelect;
export type DraftKey = Pick<DraftRow, "signature" | "repositoryIds">;
export type DraftResult = { text: string; reason: string } | { failure: string };

/** Latest attempt first. */
export function readDrafts(db: Database, signatures: readonly string[]): Promise<DraftRow[]> {
  return db
    .select()
    .from(ruleDrafts)
    .where(inList(ruleDrafts.signature, signatures))
    .orderBy(desc(ruleDrafts.draftedAt));
}

/** A draft may quote its evidence, so one that read any other repository is not this one's. */
export function draftStateOf(
  rows: readonly DraftRow[],
  signatures: readonly string[],
  repositoryIds: readonly number[],
): DraftState {
  const own = rows.filter(
    (row) =>
      signatures.includes(row.signature) &&
      row.repositoryIds.every((id) => repositoryIds.includes(id)),
  );
  const worded = own.find(({ text }) => text !== null);
  return {
    draft: worded?.text ? { text: worded.text, reason: worded.reason ?? "" } : null,
    draftFailure: own[0]?.failure ?? null,
    drafting: own.some(({ claimedAt }) => (claimedAt ?? 0) > Date.now() - CLAIM_LAPSES),
  };
}

/** False if another request is drafting it or, unless this is a `redraft`, has done so. */
export async function claimDraft(db: Database, key: DraftKey, redraft: boolean): Promise<boolean> {
  const { signature, repositoryIds, claimedAt, draftedAt } = ruleDrafts;
  const now = Date.now();
  const isFree = or(isNull(claimedAt), lt(claimedAt, now - CLAIM_LAPSES));
  const claimed = await db
    .insert(ruleDrafts)
    .values({ ...key, claimedAt: now })
    .onConflictDoUpdate({
      target: [signature, repositoryIds],
      set: { claimedAt: now },
      setWhere: and(isFree, redraft ? undefined : isNull(draftedAt)),
    })
    .returning({ signature });
  return claimed.length > 0;
}

/** A failure leaves the earlier wording. Null only gives up the claim. */
export async function settleDraft(
  db: Database,
  key: DraftKey,
  result: DraftResult | null,
): Promise<void> {
  const { signature, repositoryIds } = ruleDrafts;
  await db
    .update(ruleDrafts)
    .set({ claimedAt: null, ...(result && { failure: null, ...result, draftedAt: Date.now() }) })
    .where(and(eq(signature, key.signature), eq(repositoryIds, key.repositoryIds)));
}
