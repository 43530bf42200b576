import { and, desc, eq, sql } from "drizzle-orm";

import { Standing } from "../../contract/decision.ts";
import { folderOf } from "../../platform/code/paths.ts";
import { type Database, inList } from "../../platform/database.ts";
import { inMergedRuns } from "../../platform/merged-runs.ts";
import type { Decision } from "./decision.ts";
import { decisions, standings } from "./tables.ts";

/** Of a repository's latest `within` verdicts, those that still speak for their finding. */
export async function latestVerdicts(
  db: Database,
  repositoryId: number,
  within: number,
): Promise<Decision[]> {
  const rows = await db
    .select({ decision: decisions, leading: standings.verdictId })
    .from(decisions)
    .leftJoin(standings, eq(standings.findingId, decisions.findingId))
    .where(and(eq(decisions.repositoryId, repositoryId), eq(decisions.source, "verdict")))
    .orderBy(desc(decisions.at), desc(decisions.id))
    .limit(within);
  return rows.flatMap(({ decision, leading }) => (decision.id === leading ? decision : []));
}

/** A standing's time and row, which order the whole table. */
export type Position = readonly [number, number];

/** Decided findings, oldest first. */
export async function standingsAfter(
  db: Database,
  repositoryIds: readonly number[],
  after: Position,
  limit: number,
): Promise<{ decision: Decision; standing: Standing; position: Position }[]> {
  const rowid = sql<number>`${standings}.rowid`;
  const page = inMergedRuns({
    table: standings,
    runs: { repository_id: repositoryIds, standing: Standing.options },
    order: ["decided_at", "rowid"],
    direction: "asc",
    after,
    limit,
  });
  const rows = await db
    .select({ decision: decisions, standing: sql<Standing>`${standings.standing}`, rowid })
    .from(standings)
    .innerJoin(decisions, eq(decisions.id, standings.decisionId))
    .where(page)
    .orderBy(standings.decidedAt, rowid);
  return rows.map((each) => ({ ...each, position: [each.decision.at, each.rowid] }));
}

/** One verdict for each finding on these files: same file before same folder, then newest first. */
export async function verdictsNear(
  db: Database,
  repositoryId: number,
  paths: readonly string[],
  limit: number,
): Promise<Decision[]> {
  async function on(column: "path" | "folder", places: readonly string[]): Promise<Decision[]> {
    const newest = inMergedRuns({
      table: standings,
      runs: { repository_id: [repositoryId], [column]: places },
      order: ["verdict_at", "rowid"],
      where: sql`verdict_at is not null`,
      limit,
    });
    const rows = await db
      .select({ decision: decisions })
      .from(standings)
      .innerJoin(decisions, eq(decisions.id, standings.verdictId))
      .where(newest)
      .orderBy(desc(standings.verdictAt), desc(sql`${standings}.rowid`));
    return rows.map(({ decision }) => decision);
  }

  const sameFile = await on("path", paths);
  if (sameFile.length === limit) return sameFile;
  const sameFolder = await on("folder", paths.map(folderOf));
  const taken = new Set(sameFile.map(({ id }) => id));
  return [...sameFile, ...sameFolder.filter(({ id }) => !taken.has(id))].slice(0, limit);
}

export function standingsOfFindings(
  db: Database,
  findingIds: readonly string[],
): Promise<(typeof standings.$inferSelect)[]> {
  return db.select().from(standings).where(inList(standings.findingId, findingIds));
}
