import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

export const personalKeys = sqliteTable("personal_keys", {
  userId: integer("user_id").primaryKey(),
  /** A compact JWE. */
  sealed: text("sealed").notNull(),
  connectedAt: integer("connected_at").notNull(),
});
