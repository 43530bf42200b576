import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

import type {
  DistilledSource,
  LearningKind,
  LearningLevel,
  LearningSource,
  LearningStatus,
  TrialRecord,
} from "../../contract/learning.ts";
import type { Account } from "../../contract/vocabulary.ts";
import type { PullKey } from "../../pulls/run-message.ts";

/** Someone's word for a learning. */
export interface Vote {
  /** For a token, its owner: the tokens of one person are one identity. */
  account: Account;
  isAgent: boolean;
  pull: PullKey | null;
  at: number;
}

export const learnings = sqliteTable(
  "learnings",
  {
    /** The 3 of L3. */
    id: integer("id").primaryKey({ autoIncrement: true }),
    /** Names what created it, so that a repeat creates nothing. */
    key: text("key").notNull().unique(),
    level: text("level").$type<LearningLevel>().notNull(),
    /** `INSTALL_LEVEL` at that level. */
    repositoryId: integer("repository_id").notNull(),
    /** The repositories that it was learned in, which decide where it may be shown. */
    origins: text("origins", { mode: "json" }).$type<number[]>().notNull(),
    source: text("source").$type<LearningSource>().notNull(),
    /** Who added it, and on which pull request. Null if a job did. */
    added: text("added", { mode: "json" }).$type<Vote>(),
    /** The findings that it was drafted from. */
    evidence: text("evidence", { mode: "json" })
      .$type<{ pullNumber: number; number: number }[]>()
      .notNull(),
    /** What it was distilled from. */
    sources: text("sources", { mode: "json" }).$type<DistilledSource[]>().notNull().default([]),
    /** Null unless its present wording was tried on past decisions. */
    trial: text("trial", { mode: "json" }).$type<TrialRecord>(),

    text: text("text").notNull(),
    scope: text("scope"),
    kind: text("kind").$type<LearningKind>().notNull(),

    /** Expiry is read from the clock. A deleted row stays, emptied, to hold its key. */
    state: text("state").$type<Exclude<LearningStatus, "expired"> | "deleted">().notNull(),
    reason: text("reason"),
    /** An agent's vote that waits for a second. */
    proposal: text("proposal", { mode: "json" }).$type<Vote>(),
    /** The vote that last activated or renewed it. */
    confirmation: text("confirmation", { mode: "json" }).$type<Vote>(),
    /** When it was last turned off or suspended. An older up does not undo that. */
    stoppedAt: integer("stopped_at"),
    expiresAt: integer("expires_at").notNull(),

    hits: integer("hits").notNull().default(0),
    lastHit: text("last_hit", { mode: "json" }).$type<PullKey>(),

    revision: integer("revision").notNull().default(0),
    createdAt: integer("created_at").notNull(),
    /** The newest pull request of its first origin at that time: GitHub's clock has only seconds. */
    newestPull: integer("newest_pull").notNull(),
  },
  (table) => [
    index("learnings_in_force").on(table.repositoryId, table.state, table.expiresAt),
    index("learnings_by_repository").on(table.repositoryId, table.id),
  ],
);

/** One row for each change, so that neither a race nor a redelivery makes one twice. */
export const learningRevisions = sqliteTable(
  "learning_revisions",
  {
    learningId: integer("learning_id").notNull(),
    revision: integer("revision").notNull(),
    key: text("key").unique(),
  },
  (table) => [primaryKey({ columns: [table.learningId, table.revision] })],
);

/** Findings that fed a draft, and so feed no other. */
export const draftedFindings = sqliteTable("drafted_findings", {
  findingId: text("finding_id").primaryKey(),
});

/** Each repository's latest drafting. */
export const draftings = sqliteTable("draftings", {
  repositoryId: integer("repository_id").primaryKey(),
  startedAt: integer("started_at").notNull(),
  /** The queue message that took the turn, which may try again within it. */
  requestId: text("request_id").notNull(),
  /** More is ready to draft once the pause is over. */
  isWaiting: integer("is_waiting", { mode: "boolean" }).notNull(),
});
