import { type Database, inList } from "../../platform/database.ts";
import { learnings } from "../tables.ts";
import type { Learning } from "./learning.ts";

/** Deleted ones too. */
export async function learningsByKeys(
  db: Database,
  keys: readonly string[],
): Promise<Map<string, Learning>> {
  const rows = await db.select().from(learnings).where(inList(learnings.key, keys));
  return new Map(rows.map((row) => [row.key, row]));
}
