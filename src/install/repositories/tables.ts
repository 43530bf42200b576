import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

export const repositories = sqliteTable(
  "repositories",
  {
    /** GitHub's id, which survives renames and transfers. */
    id: integer("id").primaryKey(),
    /** `owner/name` */
    name: text("name").notNull(),
    lowerName: text("lower_name").notNull(),
    installationId: integer("installation_id").notNull(),
    isPrivate: integer("is_private", { mode: "boolean" }).notNull(),
    /** Set while the App cannot reach it. Its history stays. */
    removedAt: integer("removed_at"),
    /** When GitHub told us what this row says. Events arrive in any order. */
    observedAt: integer("observed_at").notNull(),
  },
  (table) => [index("repositories_by_name").on(table.lowerName)],
);
