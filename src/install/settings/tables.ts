import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

// A row a key, so that two people changing different keys never overwrite each other.

export const installSettings = sqliteTable("settings", {
  /** `budget.daily_usd` */
  key: text("key").primaryKey(),
  value: text("value", { mode: "json" }).notNull(),
});

export const repositorySettings = sqliteTable(
  "repository_settings",
  {
    repositoryId: integer("repository_id").notNull(),
    key: text("key").notNull(),
    value: text("value", { mode: "json" }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.repositoryId, table.key] })],
);
