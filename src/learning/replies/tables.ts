import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

import type { Intent } from "../../contract/reply.ts";
import type { ReplyIntent } from "../../engine/replies/intent.ts";

/** Trusted people's comments that a model is to read. Each is kept until it is dealt with. */
export const replies = sqliteTable(
  "replies",
  {
    repositoryId: integer("repository_id").notNull(),
    number: integer("number").notNull(),
    place: text("place", { enum: ["issues", "pulls"] }).notNull(),
    commentId: integer("comment_id").notNull(),
    /** The first comment of its review thread. Null in the pull request's conversation. */
    threadId: integer("thread_id"),
    /** The finding whose thread it is in, or that it names. */
    findingNumber: integer("finding_number"),
    authorId: integer("author_id").notNull(),
    authorLogin: text("author_login").notNull(),
    body: text("body").notNull(),
    /** It mentions Winnow, or is a command. */
    isAddressed: integer("is_addressed", { mode: "boolean" }).notNull(),
    at: integer("at").notNull(),
    /** Null until it is read. */
    intent: text("intent").$type<Intent>(),
    reason: text("reason").$type<ReplyIntent["reason"]>(),
    isDone: integer("is_done", { mode: "boolean" }).notNull(),
    /** What stopped the last try, such as a cap. */
    waitsBecause: text("waits_because"),
  },
  (table) => [
    primaryKey({ columns: [table.repositoryId, table.number, table.place, table.commentId] }),
    index("replies_waiting")
      .on(table.at)
      .where(sql`is_done = 0`),
  ],
);
