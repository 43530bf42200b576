import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

import type { GateResult } from "../../contract/api/gate.ts";

/** A result with what the check run says beside it. */
export interface CheckResult extends GateResult {
  /** The gate or the reviews were turned off, so nothing was decided. */
  isOff?: true;
  isPaused?: true;
  /** The blocking findings that the pull request shows. */
  posted?: { number: number; title: string; commentId: number | null }[];
  /** Some blocking finding can be seen only in the dashboard. */
  isInDashboard?: true;
  /** What an admin should mend in the guidance. */
  warnings?: string[];
}

/** The last result on each head. It stops changing when the pull request closes. */
export const gateChecks = sqliteTable(
  "gate_checks",
  {
    repositoryId: integer("repository_id").notNull(),
    number: integer("number").notNull(),
    headSha: text("head_sha").notNull(),
    baseRef: text("base_ref").notNull(),
    mode: text("mode", { enum: ["advisory", "enforce"] }).notNull(),
    result: text("verdict", { mode: "json" }).$type<CheckResult>().notNull(),
    checkRunId: integer("check_run_id"),
    /** False from when a result is reached until GitHub shows it. Cron mends what stays false. */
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
