import { integer, real, sqliteTable, text } from "drizzle-orm/sqlite-core";

import type { LearningReplay } from "../../contract/history.ts";

/** Each repository's latest replay with learning. It is a report, so an export leaves it out. */
export const learningReplays = sqliteTable("learning_replays", {
  repositoryId: integer("repository_id").primaryKey(),
  /** Also names its ledger row and its journal. */
  id: text("id").notNull(),
  /** Who asked for it. */
  userId: integer("user_id").notNull(),
  budgetUsd: real("budget_usd").notNull(),
  startedAt: integer("started_at").notNull(),
  /** Both are null while it runs. */
  result: text("result", { mode: "json" }).$type<LearningReplay>(),
  error: text("error"),
});
