import { and, desc, eq, inArray, lt, sql } from "drizzle-orm";

import type { Coverage } from "../contract/run-output.ts";
import { isShown, type Treatment } from "../engine/survey/treatment.ts";
import type { Database, Statement } from "../platform/database.ts";
import type { ChangedFile } from "../platform/diff/changed-file.ts";
import { digestPatches } from "../platform/diff/increment.ts";
import { onPull } from "./key.ts";
import type { PullKey } from "./run-message.ts";
import { baselines } from "./tables.ts";

export type Baseline = typeof baselines.$inferSelect;
export type FilesRead = Pick<Baseline, "isComplete" | "digests" | "unreadable" | "skipped">;

/** A run that will post starts only from a posted review: what was never posted was never said. */
export function latestBaseline(
  db: Database,
  pull: PullKey,
  { orStaged }: { orStaged: boolean },
): Promise<Baseline | undefined> {
  const stages: Baseline["stage"][] = orStaged ? ["posted", "staged"] : ["posted"];
  return db
    .select()
    .from(baselines)
    .where(and(onPull(baselines, pull), inArray(baselines.stage, stages)))
    .orderBy(desc(baselines.createdAt))
    .limit(1)
    .get();
}

/** What a review read. A file that it missed keeps its old digests, so the next round reads it. */
export function readingOf(
  files: readonly ChangedFile[],
  review: { coverage: Coverage; shortfall: string | null },
  before: FilesRead | null,
): FilesRead {
  const { unread, unlistedFiles } = review.coverage;
  const isComplete = review.shortfall === null;
  const unreadable = unread.filter(({ reason }) => reason !== "budget" && reason !== "model");
  const skipped = review.coverage.skipped.filter(({ reason }) => reason !== "already_reviewed");
  const earlier = before?.digests ?? {};
  // Partial with every file read means that the judge fell short, so nothing counts as reviewed.
  if (!isComplete && unread.length + unlistedFiles === 0) {
    return { isComplete, digests: earlier, unreadable, skipped };
  }
  const missed = new Set(
    unread.filter((file) => !unreadable.includes(file)).map(({ path }) => path),
  );
  const kept = Object.entries(earlier).filter(([path]) => missed.has(path));
  const read = digestPatches(files.filter((file) => !missed.has(file.path)));
  return { isComplete, digests: { ...Object.fromEntries(kept), ...read }, unreadable, skipped };
}

/** Files that are to be read now and that the last round left out, although they are unchanged. */
export function newlyReadable(
  { skipped, unreadable }: FilesRead,
  treatments: readonly Treatment[],
): Treatment[] {
  const leftOut = new Set([...(skipped ?? []), ...unreadable].map(({ path }) => path));
  return treatments.filter((treatment) => {
    if (!isShown(treatment)) return false;
    // A review that kept no list took every file at its word, and looked at no move or mode.
    const isInDoubt = skipped === null && (treatment.isClaimed || treatment.notes?.length);
    return leftOut.has(treatment.path) || isInDoubt;
  });
}

/** As if those files had never been reviewed, so that the next round reads them whole. */
export function withoutFiles<Known extends FilesRead>(
  baseline: Known,
  files: readonly { path: string }[],
): Known {
  const paths = new Set(files.map(({ path }) => path));
  const digests = Object.entries(baseline.digests).filter(([path]) => !paths.has(path));
  return { ...baseline, digests: Object.fromEntries(digests) };
}

export function addBaseline(db: Database, baseline: typeof baselines.$inferInsert): Statement {
  return db.insert(baselines).values(baseline).onConflictDoNothing();
}

export function markBaselineStaged(db: Database, runId: string): Statement {
  return db.update(baselines).set({ stage: "staged" }).where(eq(baselines.runId, runId));
}

/** Older baselines go, since no later run can start from them. */
export function markBaselinePosted(db: Database, pull: PullKey, runId: string): Statement[] {
  const createdAt = sql`(select created_at from ${baselines} where run_id = ${runId})`;
  return [
    db.update(baselines).set({ stage: "posted" }).where(eq(baselines.runId, runId)),
    db.delete(baselines).where(and(onPull(baselines, pull), lt(baselines.createdAt, createdAt))),
  ];
}
