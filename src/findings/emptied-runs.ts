import { and, eq, exists, inArray, lt, ne, notExists, or, type SQLWrapper } from "drizzle-orm";

import type { FindingRole } from "../contract/run-output.ts";
import type { Database, Statement } from "../platform/database.ts";
import { onPull } from "../pulls/key.ts";
import type { Run } from "../pulls/runs/store.ts";
import { runs } from "../pulls/runs/tables.ts";
import { ofPull } from "./store.ts";
import { findings, runFindings } from "./tables.ts";

/**
 * Ends the staged reviews that `run` has left with nothing to say, so that they wait for nobody.
 * It goes last in the batch that stages, posts or rejects `run`.
 */
export function endEmptiedRuns(
  db: Database,
  run: Pick<Run, "id" | "repositoryId" | "number" | "verb" | "createdAt">,
): Statement[] {
  if (run.verb !== "review") return [];
  const offers = db
    .select()
    .from(findings)
    .where(and(ofPull(run), eq(findings.runId, runs.id), eq(findings.status, "staged")));
  const links = (...roles: FindingRole[]): SQLWrapper =>
    db
      .select()
      .from(runFindings)
      .where(and(eq(runFindings.runId, runs.id), inArray(runFindings.role, roles)));
  const isEmptied = and(
    onPull(runs, run),
    eq(runs.verb, "review"),
    eq(runs.status, "staged"),
    ne(runs.id, run.id),
    // A later review that never had a finding still has its own result to tell.
    or(lt(runs.createdAt, run.createdAt), exists(links("offered", "reopened", "carried"))),
    // An attempt that seemed to fail may have reached GitHub, and has yet to be recorded.
    eq(runs.postAttempts, 0),
    notExists(offers),
    notExists(links("fixed")),
  );
  const reason = "Another review took its place.";
  return [db.update(runs).set({ status: "skipped", reason }).where(isEmptied)];
}
