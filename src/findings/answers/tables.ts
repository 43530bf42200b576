import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** What Winnow says in review threads. One that a dry run stopped is posted after it. */
export const answers = sqliteTable(
  "answers",
  {
    repositoryId: integer("repository_id").notNull(),
    number: integer("number").notNull(),
    key: text("key").notNull(),
    threadId: integer("thread_id").notNull(),
    text: text("text").notNull(),
    at: integer("at").notNull(),
    isHeld: integer("is_held", { mode: "boolean" }).notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.repositoryId, table.number, table.key] }),
    index("answers_held")
      .on(table.at)
      .where(sql`is_held = 1`),
  ],
);
