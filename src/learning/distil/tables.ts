import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** What each repository's distillations have read. Without a row, all of it counts as new. */
export const distillations = sqliteTable("distillations", {
  repositoryId: integer("repository_id").primaryKey(),
  round: integer("round").notNull().default(0),
  rejectionsRead: text("rejections_read", { mode: "json" }).$type<string[]>().notNull().default([]),
  missesRead: text("misses_read", { mode: "json" }).$type<string[]>().notNull().default([]),
  /** When cron takes up one that a spending cap stopped. */
  retryAt: integer("retry_at"),
});

/** Each finding that a learning hid or would have hidden, which makes its live record. */
export const learningMatches = sqliteTable(
  "learning_matches",
  {
    findingId: text("finding_id").primaryKey(),
    learningId: integer("learning_id").notNull(),
    repositoryId: integer("repository_id").notNull(),
    /** It was shown all the same. */
    isAudit: integer("is_audit", { mode: "boolean" }).notNull(),
  },
  (table) => [index("learning_matches_by_learning").on(table.learningId)],
);
