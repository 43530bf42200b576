import { sql } from "drizzle-orm";
import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

import type { PreferenceFinding } from "./features.ts";
import type { Assessment } from "./filter.ts";
import type { TrainingExample } from "./learn.ts";

export const preferenceMemories = sqliteTable("preference_memories", {
  repositoryId: integer("repository_id").primaryKey(),
  /** Counts the writes of `packed`. A writer that read an older one starts again. */
  version: integer("version").notNull().default(0),
  // Copied out of `packed`, so that reports need not open it.
  step: integer("step").notNull().default(0),
  auditsDecided: integer("audits_decided").notNull().default(0),
  auditsKept: integer("audits_kept").notNull().default(0),
  /** Whether the filter had earned the right to hide at the repository's latest review. */
  isHiding: integer("is_hiding", { mode: "boolean" }).notNull().default(false),
  hidden: integer("hidden").notNull().default(0),
  /** Null until the first example. */
  packed: text("packed"),
});

/** A finding's score, and what the filter has learned from it. It is due while the two differ. */
export const preferenceExamples = sqliteTable(
  "preference_lessons",
  {
    findingId: text("finding_id").primaryKey(),
    repositoryId: integer("repository_id").notNull(),
    pullNumber: integer("pull_number"),
    /** Null for a finding that no review scored, such as an imported one. */
    assessment: text("assessment", { mode: "json" }).$type<Assessment>(),
    /** Set by the first decision and never changed, so that the example can be taken back exactly. */
    finding: text("finding", { mode: "json" }).$type<PreferenceFinding>(),
    outcome: text("outcome").$type<TrainingExample["outcome"]>(),
    decidedAt: integer("decided_at"),
    learned: text("learned").$type<TrainingExample["outcome"]>(),
    learnedStep: integer("learned_step"),
  },
  (table) => [
    index("preference_lessons_due")
      .on(table.repositoryId, table.decidedAt)
      .where(sql`outcome is not learned`),
  ],
);
