import { and, eq, gte, inArray } from "drizzle-orm";

import { LearnedHiding } from "../../contract/vocabulary.ts";
import { findings } from "../../findings/tables.ts";
import { type Database, inList } from "../../platform/database.ts";

/** The findings raised since then that something learned still hides. */
export async function countNoiseRemoved(
  db: Database,
  repositoryIds: readonly number[],
  since: number,
): Promise<number> {
  const isRemoved = and(
    inList(findings.repositoryId, repositoryIds),
    eq(findings.status, "hidden"),
    gte(findings.createdAt, since),
    inArray(findings.hiddenBy, LearnedHiding.options),
  );
  return await db.$count(findings, isRemoved);
}
