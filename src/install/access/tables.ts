import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

import type { ActorKind, Scope } from "../../contract/api/access.ts";

/** Everyone who has signed in, under the login that they had then. */
export const people = sqliteTable("people", {
  id: integer("id").primaryKey(),
  login: text("login").notNull(),
});

export const sessions = sqliteTable(
  "sessions",
  {
    hash: text("hash").primaryKey(),
    accountId: integer("account_id").notNull(),
    expiresAt: integer("expires_at").notNull(),
  },
  (table) => [index("sessions_by_expiry").on(table.expiresAt)],
);

export const apiTokens = sqliteTable(
  "api_tokens",
  {
    id: text("id").primaryKey(),
    hash: text("hash").notNull().unique(),
    accountId: integer("account_id").notNull(),
    name: text("name").notNull(),
    scopes: text("scopes", { mode: "json" }).$type<Scope[]>().notNull(),
    createdAt: integer("created_at").notNull(),
    lastUsedAt: integer("last_used_at"),
  },
  (table) => [index("api_tokens_by_owner").on(table.accountId, table.createdAt)],
);

/** GitHub's last answer. The `access` settings are applied on top of it, on every request. */
export const writePermissions = sqliteTable(
  "write_permissions",
  {
    accountId: integer("account_id").notNull(),
    repositoryId: integer("repository_id").notNull(),
    canWrite: integer("can_write", { mode: "boolean" }).notNull(),
    checkedAt: integer("checked_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.accountId, table.repositoryId] })],
);

export const auditLog = sqliteTable(
  "audit_log",
  {
    id: integer("id").primaryKey({ autoIncrement: true }),
    at: integer("at").notNull(),
    accountId: integer("account_id").notNull(),
    login: text("login").notNull(),
    kind: text("kind").$type<ActorKind>().notNull(),
    tokenId: text("token_id"),
    action: text("action").notNull(),
    subject: text("subject").notNull(),
    repositoryId: integer("repository_id"),
    before: text("before", { mode: "json" }),
    after: text("after", { mode: "json" }),
  },
  (table) => [index("audit_log_by_repository").on(table.repositoryId, table.id)],
);
