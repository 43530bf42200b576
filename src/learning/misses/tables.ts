import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

import type { MissSource, MissState } from "../../contract/miss.ts";
import type { HiddenBy } from "../../contract/vocabulary.ts";

/** A fault that got past a review. */
export const misses = sqliteTable(
  "misses",
  {
    id: text("id").primaryKey(),
    repositoryId: integer("repository_id").notNull(),
    /** The pull request that was reviewed. */
    number: integer("number").notNull(),
    source: text("source").$type<MissSource>().notNull(),
    /** The pull request that fixed or reverted it, or else the person's comment. */
    byNumber: integer("by_number"),
    commentId: integer("comment_id"),
    /** What went wrong, in the words of that pull request or comment. */
    summary: text("summary").notNull(),
    /** The words that blame the reviewed pull request. */
    evidence: text("evidence"),
    paths: text("paths", { mode: "json" }).$type<string[]>().notNull(),
    line: integer("line"),

    state: text("state").$type<MissState>().notNull(),
    findingNumber: integer("finding_number"),
    hiddenBy: text("hidden_by").$type<HiddenBy>(),
    /** The learnings, as `L3`, and the `suppression` that were suspended for hiding it. */
    suspended: text("suspended", { mode: "json" }).$type<string[]>().notNull(),

    /** The faulty commit, where its change starts, and the head of the fix. */
    headSha: text("head_sha").notNull(),
    baseSha: text("base_sha"),
    fixSha: text("fix_sha"),
    at: integer("at").notNull(),
  },
  (table) => [index("misses_by_time").on(table.repositoryId, table.at, table.id)],
);
