import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

import type { Manifest } from "../../contract/api/transfer.ts";

/** The export that this install was restored from. There is at most one row. */
export const restores = sqliteTable("restores", {
  slot: integer("slot").primaryKey(),
  /** A digest of the manifest. */
  id: text("id").notNull(),
  counts: text("counts", { mode: "json" }).$type<Manifest["counts"]>().notNull(),
  /** Each exported repository's id, and its id here. Fixed at the start, so a resumption agrees. */
  repositoryIds: text("repository_ids", { mode: "json" }).$type<[number, number][]>().notNull(),
  /** Records restored, counted through all parts in their order. */
  done: integer("done").notNull(),
  startedAt: integer("started_at").notNull(),
});
