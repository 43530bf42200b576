import type { Database, Statement } from "../platform/database.ts";
import { stagedRunFor } from "../pulls/runs/follow-up.ts";
import { runById } from "../pulls/runs/store.ts";
import { type Finding, NOT_HIDDEN, updateFinding } from "./store.ts";
import { runFindings } from "./tables.ts";

/** Puts a hidden or closed finding on offer, in a run that a person can still post. */
export async function restage(
  db: Database,
  finding: Finding,
  isDry: boolean,
): Promise<Statement[]> {
  // A restored finding has no run. It is left open and unposted, as a dry run leaves one.
  if (!(await runById(db, finding.runId))) {
    return [updateFinding(db, finding.id, { status: "open", ...NOT_HIDDEN }, finding.status)];
  }
  const { id: runId, statements } = await stagedRunFor(db, finding.runId, isDry);
  return [
    ...statements,
    db
      .insert(runFindings)
      .values({ runId, findingId: finding.id, role: "carried" })
      .onConflictDoNothing(),
    updateFinding(db, finding.id, { status: "staged", ...NOT_HIDDEN, runId }, finding.status),
  ];
}
