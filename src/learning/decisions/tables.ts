import { sql } from "drizzle-orm";
import {
  index,
  integer,
  primaryKey,
  sqliteTable,
  text,
  uniqueIndex,
} from "drizzle-orm/sqlite-core";

import type { Authority, DecisionKind, DecisionSource, Standing } from "../../contract/decision.ts";
import type { Category, Severity } from "../../contract/vocabulary.ts";
import type { Choice } from "./choice.ts";

/** The log. Rows are never changed or removed. */
export const decisions = sqliteTable(
  "decisions",
  {
    id: text("id").primaryKey(),
    source: text("source").$type<DecisionSource>().notNull(),
    kind: text("kind").$type<DecisionKind>().notNull(),
    /** When it happened: GitHub's time, where GitHub gives one. */
    at: integer("at").notNull(),
    repositoryId: integer("repository_id").notNull(),
    /** Null for an advisory. */
    pullNumber: integer("pull_number"),
    runId: text("run_id"),
    skill: text("skill"),

    authority: text("authority").$type<Authority>().notNull(),
    actorId: integer("actor_id"),
    actorLogin: text("actor_login"),
    /** A verdict's reason, or what an outcome rests on. */
    reason: text("reason"),
    note: text("note"),
    editedBody: text("edited_body"),
    isDry: integer("is_dry", { mode: "boolean" }).notNull(),
    isImported: integer("is_imported", { mode: "boolean" }).notNull(),
    /** A model read this verdict from a reply. */
    isInferred: integer("is_inferred", { mode: "boolean" }).notNull().default(false),

    /** An imported decision's finding may exist only here. */
    findingId: text("finding_id"),
    /** Its place among its finding's decisions. Two writers cannot both take one turn. */
    turn: integer("turn").notNull(),

    // The finding as it was. Without a finding, `gist` and `path` describe the outcome.
    findingNumber: integer("finding_number"),
    gist: text("gist").notNull(),
    title: text("title").notNull(),
    body: text("body").notNull(),
    path: text("path").notNull(),
    line: integer("line"),
    quote: text("quote").notNull(),
    fingerprint: text("fingerprint"),
    severity: text("severity").$type<Severity>().notNull(),
    category: text("category").$type<Category>().notNull(),
    criticalPath: text("critical_path"),
  },
  (table) => [
    uniqueIndex("decisions_by_finding").on(table.findingId, table.turn),
    index("decisions_by_source").on(table.repositoryId, table.source, table.at, table.id),
  ],
);

/** One row for each finding in the log: what its decisions come to. */
export const standings = sqliteTable(
  "standings",
  {
    findingId: text("finding_id").primaryKey(),
    repositoryId: integer("repository_id").notNull(),
    path: text("path").notNull(),
    folder: text("folder").notNull(),
    isProtected: integer("is_protected", { mode: "boolean" }).notNull(),
    /** Null while nobody has decided. */
    standing: text("standing").$type<Standing>(),
    /** The decision that the standing rests on, and its time. */
    decisionId: text("decision_id"),
    decidedAt: integer("decided_at"),
    /** The verdict that speaks for the finding: a person's, an up, or one that the judge conceded. */
    verdictId: text("verdict_id"),
    verdictAt: integer("verdict_at"),
    /** Null until it is posted. */
    bucket: text("bucket", { enum: ["noise", "fixed", "open"] }),
  },
  (table) => [
    index("standings_by_time").on(table.repositoryId, table.standing, table.decidedAt),
    index("standings_by_path")
      .on(table.repositoryId, table.path, table.verdictAt)
      .where(sql`verdict_at is not null`),
    index("standings_by_folder")
      .on(table.repositoryId, table.folder, table.verdictAt)
      .where(sql`verdict_at is not null`),
  ],
);

export const decisionTotals = sqliteTable(
  "decision_totals",
  {
    repositoryId: integer("repository_id").notNull(),
    /** A UTC day, a week or all time: see `periodsAt`. */
    period: text("period").notNull(),
    facet: text("facet", { enum: ["all", "skill", "path"] }).notNull(),
    /** The skill or the critical path. Empty for the facet `all`. */
    name: text("name").notNull(),
    kept: integer("kept").notNull(),
    edited: integer("edited").notNull(),
    dropped: integer("dropped").notNull(),
    dry: integer("dry").notNull(),
    imported: integer("imported").notNull(),
    // Posted findings, on the day of their first post.
    noise: integer("noise").notNull(),
    fixed: integer("fixed").notNull(),
    open: integer("open").notNull(),
    /** Those of `fixed` whose code was mended, and not merely rated up. */
    mended: integer("mended").notNull(),
  },
  (table) => [primaryKey({ columns: [table.repositoryId, table.facet, table.period, table.name] })],
);

/** The choice that a staged run's latest attempt sent. It goes once the outcome is recorded. */
export const postAttempts = sqliteTable("post_attempts", {
  runId: text("run_id").primaryKey(),
  choice: text("choice", { mode: "json" }).$type<Choice>().notNull(),
});
