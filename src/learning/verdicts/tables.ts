import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

import type { Rating } from "../../contract/verdict.ts";

/** The rejection that hides a finding's like in the repository's later runs. */
export const suppressions = sqliteTable("suppressions", {
  findingId: text("finding_id").primaryKey(),
  /** Null once no such rejection stands. */
  decisionId: text("decision_id"),
  raterId: integer("rater_id"),
  login: text("login"),
  rejectedAt: integer("rejected_at").notNull(),
  /** An unhiding lifts the rejections up to this time, and none that come later. */
  liftedThrough: integer("lifted_through").notNull().default(0),
});

/** The 👍 and 👎 that were on our comments at the last look. GitHub tells us of no removal. */
export const reactions = sqliteTable(
  "reactions",
  {
    repositoryId: integer("repository_id").notNull(),
    pullNumber: integer("pull_number").notNull(),
    id: integer("id").notNull(),
    commentId: integer("comment_id").notNull(),
    userId: integer("user_id").notNull(),
    rating: text("rating").$type<Rating>().notNull(),
    /** The verdict that it became. Null for one that added nothing, such as a stranger's. */
    decisionId: text("decision_id"),
  },
  (table) => [primaryKey({ columns: [table.repositoryId, table.pullNumber, table.id] })],
);

export const reactionPolls = sqliteTable(
  "reaction_polls",
  {
    repositoryId: integer("repository_id").notNull(),
    number: integer("number").notNull(),
    polledAt: integer("polled_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.repositoryId, table.number] })],
);
