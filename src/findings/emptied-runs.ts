import { and, eq, lt, notExists } from "drizzle-orm";

import type { Database, Statement } from "../platform/database.ts";
import { onPull } from "../pulls/key.ts";
import type { Run } from "../pulls/runs/store.ts";
import { runs } from "../pulls/runs/tables.ts";
import { ofPull } from "./store.ts";
import { findings, runFindings } from "./tables.ts";

/**
 * Ends the staged reviews that `later` has left with nothing to say, so that they wait for nobody.
 * It goes last in the batch that posts or rejects `later`.
 */
export function endEmptiedRuns(db: Database, later: Run): Statement[] {
  if (later.verb !== "review") return [];
  const offers = db
    .select()
    .from(findings)
    .where(and(ofPull(later), eq(findings.runId, runs.id), eq(findings.status, "staged")));
  const fixes = db
    .select()
    .from(runFindings)
    .where(and(eq(runFindings.runId, runs.id), eq(runFindings.role, "fixed")));
  const isEmptied = and(
    onPull(runs, later),
    eq(runs.verb, "review"),
    eq(runs.status, "staged"),
    lt(runs.createdAt, later.createdAt),
    // An attempt that seemed to fail may have reached GitHub, and has yet to be recorded.
    eq(runs.postAttempts, 0),
    notExists(offers),
    notExists(fixes),
  );
  const reason = "A later review took its place.";
  return [db.update(runs).set({ status: "skipped", reason }).where(isEmptied)];
}
