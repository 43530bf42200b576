import { desc, eq, sql } from "drizzle-orm";

import { folderOf } from "../../platform/code/paths.ts";
import { type Database, inList } from "../../platform/database.ts";
import { inMergedRuns } from "../../platform/merged-runs.ts";
import type { Decision } from "./decision.ts";
import { decisions, standings } from "./tables.ts";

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
