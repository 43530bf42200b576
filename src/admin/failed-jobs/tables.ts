import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

export const QUEUE_NAMES = ["events", "reviews", "learning"] as const;

/** Queue messages that ran out of retries, kept until someone retries or discards them. */
export const failedJobs = sqliteTable(
  "failed_jobs",
  {
    /** A digest of the message, so that it is listed once however often it fails. */
    id: text("id").primaryKey(),
    queue: text("queue", { enum: QUEUE_NAMES }).notNull(),
    message: text("message", { mode: "json" }).notNull(),
    reason: text("reason"),
    failedAt: integer("failed_at").notNull(),
  },
  (table) => [index("failed_jobs_by_time").on(table.failedAt, table.id)],
);

/** Webhook deliveries that we asked GitHub to send again. */
export const redeliveries = sqliteTable("redeliveries", {
  guid: text("guid").primaryKey(),
  attempts: integer("attempts").notNull(),
  askedAt: integer("asked_at").notNull(),
});
