import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

import type { ImportStatus } from "../../contract/api/history.ts";

/** Each repository's latest import from GitHub, and where it resumes. */
export const historyImports = sqliteTable("history_imports", {
  repositoryId: integer("repository_id").primaryKey(),
  status: text("status").$type<ImportStatus>().notNull(),
  since: integer("since").notNull(),
  /** The page of pull requests that is read next, and the last number on it that is done. */
  page: integer("page").notNull(),
  lastPull: integer("last_pull").notNull(),
  pulls: integer("pulls").notNull(),
  threads: integer("threads").notNull(),
  imported: integer("imported").notNull(),
  /** What reading replies may cost. With none, they are not read. */
  budgetMicros: integer("budget_micros").notNull().default(0),
  repliesRead: integer("replies_read").notNull().default(0),
  /** Threads whose replies the budget did not reach. */
  threadsUnread: integer("threads_unread").notNull().default(0),
  resumesAt: integer("resumes_at"),
  error: text("error"),
  startedAt: integer("started_at").notNull(),
  updatedAt: integer("updated_at").notNull(),
});
