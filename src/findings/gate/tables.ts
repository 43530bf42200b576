import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

import type { GateVerdict } from "../../contract/api/gate.ts";

/** The last verdict on each head. It stops changing when the pull request closes. */
export const gateChecks = sqliteTable(
  "gate_checks",
  {
    repositoryId: integer("repository_id").notNull(),
    number: integer("number").notNull(),
    headSha: text("head_sha").notNull(),
    baseRef: text("base_ref").notNull(),
    mode: text("mode", { enum: ["advisory", "enforce"] }).notNull(),
    verdict: text("verdict", { mode: "json" }).$type<GateVerdict>().notNull(),
    checkRunId: integer("check_run_id"),
    /** False from when a verdict is reached until GitHub shows it. Cron mends what stays false. */
    isShown: integer("is_shown", { mode: "boolean" }).notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.repositoryId, table.number, table.headSha] }),
    index("gate_checks_by_head").on(table.repositoryId, table.headSha),
  ],
);

/** An override holds for one head against one base. */
export const gateOverrides = sqliteTable(
  "gate_overrides",
  {
    repositoryId: integer("repository_id").notNull(),
    number: integer("number").notNull(),
    headSha: text("head_sha").notNull(),
    baseRef: text("base_ref").notNull(),
    login: text("login").notNull(),
    reason: text("reason").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.repositoryId, table.number, table.headSha, table.baseRef] }),
  ],
);
