import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

import type { ClusterOutcome } from "../../contract/api/suggestions.ts";
import type { Account, Severity } from "../../contract/vocabulary.ts";

/** A rule that a person accepted or taught. It counts only while its skill still has the rule. */
export const promotions = sqliteTable("promotions", {
  id: text("id").primaryKey(),
  rule: text("rule").notNull(),
  source: text("source").$type<"suggestion" | "teach">().notNull(),
  /** The repository whose override it went to. Null for the team default. */
  overrideOf: integer("override_of"),
  /** The findings that its revision cites, and their repositories. */
  findings: integer("findings").notNull(),
  repositoryIds: text("repository_ids", { mode: "json" }).$type<number[]>().notNull(),
  by: text("by", { mode: "json" }).$type<Account>().notNull(),
  at: integer("at").notNull(),
});

/**
 * A decided finding, with enough of it to know its complaint once it has left the window. It goes
 * by the finding's id, which outlasts a second decision about it.
 */
const anchor = {
  findingId: text("finding_id").notNull(),
  repositoryId: integer("repository_id").notNull(),
  severity: text("severity").$type<Severity>().notNull(),
  path: text("path").notNull(),
  gist: text("gist").notNull(),
  at: integer("at").notNull(),
};

export const promotedFindings = sqliteTable(
  "promoted_findings",
  {
    ...anchor,
    promotionId: text("promotion_id").notNull(),
    /** Null when taught: that covers the complaint whatever becomes of it. */
    outcome: text("outcome").$type<ClusterOutcome>(),
  },
  (table) => [
    primaryKey({ columns: [table.findingId, table.promotionId] }),
    index("promoted_findings_by_time").on(table.at),
  ],
);

export const dismissedFindings = sqliteTable(
  "dismissed_findings",
  {
    ...anchor,
    outcome: text("outcome").$type<ClusterOutcome>().notNull(),
    /** Of the suggestion when it was dismissed. */
    signature: text("signature").notNull(),
    by: text("by", { mode: "json" }).$type<Account>().notNull(),
    note: text("note"),
  },
  (table) => [
    primaryKey({ columns: [table.findingId, table.outcome] }),
    index("dismissed_findings_by_time").on(table.at),
    index("dismissed_findings_by_signature").on(table.signature),
  ],
);

export const ruleDrafts = sqliteTable(
  "rule_drafts",
  {
    signature: text("signature").notNull(),
    /** Whose findings the model read, in order. People who see fewer get a draft of their own. */
    repositoryIds: text("repository_ids", { mode: "json" }).$type<number[]>().notNull(),
    text: text("text"),
    reason: text("reason"),
    failure: text("failure"),
    /** Set while a call is under way, so that two clicks pay once. */
    claimedAt: integer("claimed_at"),
    /** When the latest call ended, in a draft or a failure. */
    draftedAt: integer("drafted_at"),
  },
  (table) => [primaryKey({ columns: [table.signature, table.repositoryIds] })],
);
