import { and, eq, type SQL } from "drizzle-orm";

import type { FindingStatus } from "../contract/vocabulary.ts";
import type { Database, Statement } from "../platform/database.ts";
import type { PullKey } from "../pulls/run-message.ts";
import { findings, runFindings } from "./tables.ts";

export type Finding = typeof findings.$inferSelect;
export type RunFinding = typeof runFindings.$inferSelect & { finding: Finding };

export const NOT_HIDDEN = { hiddenBy: null, hiddenReason: null, hiddenRef: null } as const;

export const CLOSED: FindingStatus[] = ["dismissed", "false_positive", "wontfix"];

/** A person rejected it, so no later run brings it back. */
export function isClosed(status: FindingStatus): boolean {
  return CLOSED.includes(status);
}

export function ofPull(pull: PullKey): SQL | undefined {
  return and(eq(findings.repositoryId, pull.repositoryId), eq(findings.pullNumber, pull.number));
}

export function findingsOfPull(db: Database, pull: PullKey): Promise<Finding[]> {
  return db.select().from(findings).where(ofPull(pull)).orderBy(findings.number);
}

export async function findingsOfRun(db: Database, runId: string): Promise<RunFinding[]> {
  const rows = await db
    .select()
    .from(runFindings)
    .innerJoin(findings, eq(findings.id, runFindings.findingId))
    .where(eq(runFindings.runId, runId))
    .orderBy(findings.number);
  return rows.map((row) => ({ ...row.run_findings, finding: row.findings }));
}

/** What a run still has on offer. One that was unhidden after the run counts too. */
export function onOffer(ofRun: readonly RunFinding[]): Finding[] {
  return ofRun.map(({ finding }) => finding).filter(({ status }) => status === "staged");
}

/** With `from`, only while it still has that status: a person may have ruled on it meanwhile. */
export function updateFinding(
  db: Database,
  id: string,
  changes: Partial<Omit<Finding, "id">>,
  from?: FindingStatus,
): Statement {
  return db
    .update(findings)
    .set(changes)
    .where(and(eq(findings.id, id), from && eq(findings.status, from)));
}
