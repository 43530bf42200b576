import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

import type { Given, RunOutput, TokenUsage } from "../../contract/run-output.ts";
import type { Cause, Effort, Outage, RunStatus, Verb } from "../../contract/vocabulary.ts";
import type { Ask } from "../ask.ts";

export const runs = sqliteTable(
  "runs",
  {
    id: text("id").primaryKey(),
    repositoryId: integer("repository_id").notNull(),
    number: integer("number").notNull(),
    verb: text("verb").$type<Verb>().notNull(),
    cause: text("cause").$type<Cause>().notNull(),
    askedBy: text("asked_by", { mode: "json" }).$type<Ask["by"]>(),
    question: text("question", { mode: "json" }).$type<Ask["question"]>(),
    status: text("status").$type<RunStatus>().notNull(),
    /** Why it was skipped, refused or failed. */
    reason: text("reason"),
    /** The setting that refused it. */
    refusedBy: text("refused_by"),
    /** Set while it waits for a service that is failing. */
    outage: text("outage", { mode: "json" }).$type<Outage>(),
    /** Null for a description, and for a review that did not finish. */
    round: integer("round"),
    headSha: text("head_sha"),
    baseRef: text("base_ref"),
    /** The head that an incremental round started from. */
    reviewedSince: text("reviewed_since"),
    effort: text("effort").$type<Effort>(),
    model: text("model"),
    skill: text("skill"),
    skillRevision: integer("skill_revision"),
    given: text("given", { mode: "json" }).$type<Given>(),
    output: text("output", { mode: "json" }).$type<RunOutput>(),
    usage: text("usage", { mode: "json" }).$type<TokenUsage>(),
    costMicros: integer("cost_micros").notNull().default(0),
    /** It ended, or was "posted", under DRY_RUN. */
    isDry: integer("is_dry", { mode: "boolean" }).notNull().default(false),
    /** Counted before each try, so that a later one knows to look for our marker first. */
    postAttempts: integer("post_attempts").notNull().default(0),
    url: text("url"),
    /** The person who posted a staged run. */
    postedBy: text("posted_by"),
    /** The run that was started in place of this failed or refused one. */
    retriedAs: text("retried_as"),
    createdAt: integer("created_at").notNull(),
    finishedAt: integer("finished_at"),
  },
  (table) => [
    index("runs_by_pull").on(table.repositoryId, table.number, table.createdAt),
    index("runs_by_repository").on(table.repositoryId, table.createdAt, table.id),
    index("runs_by_status").on(table.status, table.createdAt, table.id),
    index("runs_by_repository_status").on(
      table.repositoryId,
      table.status,
      table.createdAt,
      table.id,
    ),
    index("runs_by_time").on(table.createdAt, table.id),
  ],
);
