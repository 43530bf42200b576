import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** Each rater's latest word on a finding. The decision log keeps the earlier ones. */
export const verdicts = sqliteTable(
  "verdicts",
  {
    findingId: text("finding_id").notNull(),
    raterId: integer("rater_id").notNull(),
    decisionId: text("decision_id").notNull(),
    login: text("login").notNull(),
    /** It hides the same finding in the repository's later runs. */
    suppresses: integer("suppresses", { mode: "boolean" }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.findingId, table.raterId] })],
);
