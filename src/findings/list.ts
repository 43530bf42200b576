import { and, desc, eq, gt, type SQL, sql } from "drizzle-orm";

import type { Category, FindingStatus, Severity } from "../contract/vocabulary.ts";
import { type Database, inList } from "../platform/database.ts";
import { inMergedRuns } from "../platform/merged-runs.ts";
import { matchesSearch } from "./search.ts";
import type { Finding, RunFinding } from "./store.ts";
import { findings, runFindings } from "./tables.ts";

export interface FindingQuery {
  repositoryIds: number[];
  number?: number;
  status?: FindingStatus | "standing";
  severity?: Severity;
  category?: Category;
  search?: string;
  /** The last finding of the page before. */
  after?: Pick<Finding, "createdAt" | "id" | "number">;
  limit: number;
}

function statusesOf(status: FindingStatus | "standing"): FindingStatus[] {
  return status === "standing" ? ["open", "staged"] : [status];
}

// A unary plus keeps a condition from drawing SQLite to an index of its own.
function matching({ status, severity, category, search }: FindingQuery): SQL | undefined {
  return and(
    status && inList(sql`+${findings.status}`, statusesOf(status)),
    severity && sql`+${findings.severity} = ${severity}`,
    category && sql`+${findings.category} = ${category}`,
    search ? matchesSearch(search) : undefined,
  );
}

/** The filter whose index is likely to rule out the most. The others are checked row by row. */
function narrowest({ status, severity, category }: FindingQuery): Record<string, string[]> {
  if (category) return { category: [category] };
  if (severity) return { severity: [severity] };
  return status ? { status: statusesOf(status) } : {};
}

/** A pull request's are in the order of their numbers. Any other list is newest first. */
export function listFindings(db: Database, query: FindingQuery): Promise<Finding[]> {
  const { repositoryIds, number, after, limit } = query;
  const rows = db.select().from(findings);
  if (number !== undefined) {
    const inPull = and(
      inList(findings.repositoryId, repositoryIds),
      eq(findings.pullNumber, number),
    );
    return rows
      .where(and(inPull, matching(query), after && gt(findings.number, after.number)))
      .orderBy(findings.number)
      .limit(limit);
  }
  const page = inMergedRuns({
    table: findings,
    runs: { repository_id: repositoryIds, ...narrowest(query) },
    order: ["created_at", "id"],
    where: matching(query),
    after: after && [after.createdAt, after.id],
    limit,
  });
  return rows.where(page).orderBy(desc(findings.createdAt), desc(findings.id));
}

export async function findingsOfRuns(db: Database, runIds: string[]): Promise<RunFinding[]> {
  const rows = await db
    .select()
    .from(runFindings)
    .innerJoin(findings, eq(findings.id, runFindings.findingId))
    .where(inList(runFindings.runId, runIds))
    .orderBy(findings.number);
  return rows.map((row) => ({ ...row.run_findings, finding: row.findings }));
}
