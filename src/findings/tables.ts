import {
  index,
  integer,
  primaryKey,
  real,
  sqliteTable,
  text,
  uniqueIndex,
} from "drizzle-orm/sqlite-core";

import type { RuleSource } from "../contract/finding-content.ts";
import type { FindingRole } from "../contract/run-output.ts";
import type { Category, FindingStatus, HiddenBy, Severity } from "../contract/vocabulary.ts";
import type { RaisedFinding } from "./agreement.ts";

export const findings = sqliteTable(
  "findings",
  {
    id: text("id").primaryKey(),
    repositoryId: integer("repository_id").notNull(),
    pullNumber: integer("pull_number").notNull(),
    /** The 3 of F3. */
    number: integer("number").notNull(),
    status: text("status").$type<FindingStatus>().notNull(),
    fingerprint: text("fingerprint").notNull(),

    path: text("path").notNull(),
    line: integer("line"),
    endLine: integer("end_line"),
    quote: text("quote").notNull(),
    /** The version of the file that `line` refers to. */
    blobSha: text("blob_sha"),

    severity: text("severity").$type<Severity>().notNull(),
    category: text("category").$type<Category>().notNull(),
    title: text("title").notNull(),
    body: text("body").notNull(),
    /** What the model wrote, once a person has posted it in other words. */
    uneditedBody: text("unedited_body"),
    suggestion: text("suggestion"),
    confidence: real("confidence").notNull(),
    rationale: text("rationale").notNull(),
    rule: text("rule"),
    ruleSource: text("rule_source", { mode: "json" }).$type<RuleSource>(),
    criticalPath: text("critical_path"),
    replyTo: integer("reply_to"),

    hiddenBy: text("hidden_by").$type<HiddenBy>(),
    hiddenReason: text("hidden_reason"),
    /** The learning, verdict or decision that hid it. */
    hiddenRef: text("hidden_ref"),

    /** The latest run that offered or hid it, and that run's head. */
    runId: text("run_id").notNull(),
    headSha: text("head_sha").notNull(),
    /** Null until it first reached GitHub. */
    postedAt: integer("posted_at"),
    /** Our comment that carries it, and the first comment of that thread. */
    commentId: integer("comment_id"),
    threadId: integer("thread_id"),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [
    uniqueIndex("findings_by_number").on(table.repositoryId, table.pullNumber, table.number),
    index("findings_by_repository").on(table.repositoryId, table.createdAt, table.id),
    index("findings_by_status").on(table.repositoryId, table.status, table.createdAt, table.id),
    index("findings_by_severity").on(table.repositoryId, table.severity, table.createdAt, table.id),
    index("findings_by_category").on(table.repositoryId, table.category, table.createdAt, table.id),
    index("findings_by_path").on(table.repositoryId, table.path, table.status),
    index("findings_by_thread").on(table.threadId),
  ],
);

export const runFindings = sqliteTable(
  "run_findings",
  {
    runId: text("run_id").notNull(),
    findingId: text("finding_id").notNull(),
    role: text("role").$type<FindingRole>().notNull(),
    /** This run's own wording, which agreement compares. Null if it did not raise the finding. */
    raised: text("raised", { mode: "json" }).$type<RaisedFinding>(),
    hiddenBy: text("hidden_by").$type<HiddenBy>(),
    /** Why the run hid it, or ruled it fixed. */
    note: text("note"),
  },
  (table) => [primaryKey({ columns: [table.runId, table.findingId] })],
);
