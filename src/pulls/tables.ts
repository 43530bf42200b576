import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

import type { Coverage } from "../contract/run-output.ts";
import type { PatchDigests } from "../platform/diff/increment.ts";

/** What GitHub last said of a pull request. */
export const pullRequests = sqliteTable(
  "pull_requests",
  {
    repositoryId: integer("repository_id").notNull(),
    number: integer("number").notNull(),
    title: text("title").notNull(),
    authorId: integer("author_id").notNull(),
    authorLogin: text("author_login").notNull(),
    state: text("state", { enum: ["open", "closed", "merged"] }).notNull(),
    headSha: text("head_sha").notNull(),
    baseRef: text("base_ref").notNull(),
    openedAt: integer("opened_at").notNull(),
    updatedAt: integer("updated_at").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.repositoryId, table.number] }),
    index("pull_requests_by_state").on(table.state, table.updatedAt),
  ],
);

/** What had been read when a review ended. The next round starts from here. */
export const baselines = sqliteTable(
  "baselines",
  {
    runId: text("run_id").primaryKey(),
    repositoryId: integer("repository_id").notNull(),
    number: integer("number").notNull(),
    headSha: text("head_sha").notNull(),
    baseRef: text("base_ref").notNull(),
    /** `pending` until its review is posted or staged: one that nobody saw counts for nothing. */
    stage: text("stage", { enum: ["pending", "staged", "posted"] }).notNull(),
    /** The head's whole patch was reviewed. */
    isComplete: integer("is_complete", { mode: "boolean" }).notNull(),
    digests: text("digests", { mode: "json" }).$type<PatchDigests>().notNull(),
    /** Files that another try could not read either. They stay unread until they change. */
    unreadable: text("unreadable", { mode: "json" }).$type<Coverage["unread"]>().notNull(),
    /** Files that were left out on purpose. Null if the review kept no such list. */
    skipped: text("skipped", { mode: "json" }).$type<Coverage["skipped"]>(),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [index("baselines_by_pull").on(table.repositoryId, table.number, table.createdAt)],
);

/** The latest `pause` or `resume` on each pull request. */
export const pauses = sqliteTable(
  "pauses",
  {
    repositoryId: integer("repository_id").notNull(),
    number: integer("number").notNull(),
    isPaused: integer("is_paused", { mode: "boolean" }).notNull(),
    authorId: integer("author_id").notNull(),
    authorLogin: text("author_login").notNull(),
    at: integer("at").notNull(),
    /** Orders two comments of the same second. */
    commentId: integer("comment_id").notNull(),
  },
  (table) => [primaryKey({ columns: [table.repositoryId, table.number] })],
);
