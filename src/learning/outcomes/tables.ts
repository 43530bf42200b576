import { index, integer, primaryKey, real, sqliteTable, text } from "drizzle-orm/sqlite-core";

import type { GateResult } from "../../contract/api/gate.ts";
import type { OutcomeKind } from "../../contract/decision.ts";
import type { Category, Severity } from "../../contract/vocabulary.ts";

/** A pull request as it was merged. The row also says that its outcomes are recorded. */
export const merges = sqliteTable(
  "merges",
  {
    repositoryId: integer("repository_id").notNull(),
    number: integer("number").notNull(),
    headSha: text("head_sha").notNull(),
    baseRef: text("base_ref").notNull(),
    changedFiles: integer("changed_files").notNull(),
    findings: integer("findings").notNull(),
    wasReviewed: integer("was_reviewed", { mode: "boolean" }).notNull(),
    gate: text("gate").$type<GateResult["state"]>(),
    at: integer("at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.repositoryId, table.number] })],
);

/** Snapshots. Only a reply that was written before the merge, and read after it, replaces one. */
export const outcomes = sqliteTable(
  "outcomes",
  {
    id: text("id").primaryKey(),
    kind: text("kind").$type<OutcomeKind>().notNull(),
    /** A rejection's reason, an open finding's approval, how the gate erred, or an advisory's id. */
    detail: text("detail"),
    repositoryId: integer("repository_id").notNull(),
    pullNumber: integer("pull_number"),
    findingId: text("finding_id"),
    findingNumber: integer("finding_number"),
    fingerprint: text("fingerprint"),
    /** Empty for what concerns no file. */
    path: text("path").notNull(),
    line: integer("line"),
    severity: text("severity").$type<Severity>(),
    category: text("category").$type<Category>(),
    confidence: real("confidence"),
    summary: text("summary").notNull(),
    isDry: integer("is_dry", { mode: "boolean" }).notNull(),
    at: integer("at").notNull(),
  },
  (table) => [
    index("outcomes_by_repository").on(table.repositoryId, table.at, table.id),
    index("outcomes_by_kind").on(table.repositoryId, table.kind, table.at, table.id),
    index("outcomes_by_pull").on(table.repositoryId, table.pullNumber, table.at, table.id),
    index("outcomes_by_path").on(table.path, table.at),
  ],
);

export const outcomeTotals = sqliteTable(
  "outcome_totals",
  {
    repositoryId: integer("repository_id").notNull(),
    day: text("day").notNull(),
    /** By kind, or under `dry`. One row a day, so that a busier day takes no longer to read. */
    counts: text("counts", { mode: "json" }).$type<Record<string, number>>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.repositoryId, table.day] })],
);
