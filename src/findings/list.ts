import { and, desc, eq, gt, type SQL, sql } from "drizzle-orm";

import type { Category, FindingStatus, Severity } from "../contract/vocabulary.ts";
import { type Database, inList } from "../platform/database.ts";
import type { Finding, RunFinding } from "./store.ts";
import { findings, runFindings } from "./tables.ts";

export interface FindingQuery {
  repositoryIds: number[];
  number?: number;
  status?: FindingStatus;
  severity?: Severity;
  category?: Category;
  search?: string;
  /** The last finding of the page before. */
  after?: Pick<Finding, "createdAt" | "id" | "number">;
  limit: number;
}

function matching({ number, status, severity, category, search }: FindingQuery): SQL | undefined {
  return and(
    number === undefined ? undefined : eq(findings.pullNumber, number),
    status && eq(findings.status, status),
    severity && eq(findings.severity, severity),
    category && eq(findings.category, category),
    // Not LIKE: D1 refuses a pattern over 50 bytes.
    search
      ? sql`instr(lower(${findings.title} || ' ' || ${findings.path}), lower(${search})) > 0`
      : undefined,
  );
}

export function listFindings(db: Database, query: FindingQuery): Promise<Finding[]> {
  const { repositoryIds, number, after, limit } = query;
  const [only, ...others] = repositoryIds;
  // The unary plus keeps SQLite on the index by time, rather than sorting every repository's rows.
  const inRepositories =
    only !== undefined && others.length === 0
      ? eq(findings.repositoryId, only)
      : inList(sql`+${findings.repositoryId}`, repositoryIds);
  const select = (position: SQL | undefined, ...order: SQL[]): Promise<Finding[]> =>
    db
      .select()
      .from(findings)
      .where(and(inRepositories, matching(query), position))
      .orderBy(...order)
      .limit(limit);

  if (number !== undefined) {
    return select(after && gt(findings.number, after.number), sql`${findings.number}`);
  }
  const older =
    after && sql`(${findings.createdAt}, ${findings.id}) < (${after.createdAt}, ${after.id})`;
  return select(older, desc(findings.createdAt), desc(findings.id));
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
