import { and, desc, eq, isNull, lt, or, type SQL, sql } from "drizzle-orm";

import { type Database, inList, type Statement } from "../../platform/database.ts";
import type { Actor } from "./actor.ts";
import { auditLog } from "./tables.ts";

export interface Change {
  /** Noun, dot, verb: `setting.change`, `token.revoke`. */
  action: string;
  /** Which one: `budget.daily_usd`, `L3`. SQL, for a number that the same batch assigns. */
  subject: string | SQL;
  /** Shows the entry to that repository's people. Without it, to admins and its author. */
  repositoryId?: number | null;
  /** Any JSON, and never a secret. Null for what did not exist. */
  before: unknown;
  after: unknown;
}

/** An entry that outgrew D1's 2 MB row would take the change down with it. */
const MAX_VALUE_CHARACTERS = 100_000;

function bounded(value: unknown): unknown {
  const json = JSON.stringify(value ?? null);
  if (json.length <= MAX_VALUE_CHARACTERS) return value ?? null;
  return { truncated: true, start: json.slice(0, MAX_VALUE_CHARACTERS) };
}

/** Commit it in the batch that makes the change, so that neither exists without the other. */
export function recordChange(
  db: Database,
  author: Pick<Actor, "account" | "kind" | "tokenId">,
  change: Change,
): Statement {
  return db.insert(auditLog).values({
    ...change,
    at: Date.now(),
    accountId: author.account.id,
    login: author.account.login,
    kind: author.kind,
    tokenId: author.tokenId,
    before: bounded(change.before),
    after: bounded(change.after),
  });
}

export interface AuditView {
  repositoryIds: number[];
  /** Whose entries about no repository to include. */
  installWide: "all" | "none" | { accountId: number };
}

interface AuditQuery extends AuditView {
  action: string | undefined;
  beforeId: number | undefined;
  limit: number;
}

function inView({ repositoryIds, installWide }: AuditView): SQL | undefined {
  const aboutInstall = and(
    isNull(auditLog.repositoryId),
    typeof installWide === "object" ? eq(auditLog.accountId, installWide.accountId) : undefined,
  );
  return or(
    inList(auditLog.repositoryId, repositoryIds),
    installWide === "none" ? undefined : aboutInstall,
  );
}

export function readAuditLog(
  db: Database,
  query: AuditQuery,
): Promise<(typeof auditLog.$inferSelect)[]> {
  return db
    .select()
    .from(auditLog)
    .where(
      and(
        inView(query),
        query.action === undefined ? undefined : eq(auditLog.action, query.action),
        query.beforeId === undefined ? undefined : lt(auditLog.id, query.beforeId),
      ),
    )
    .orderBy(desc(auditLog.id))
    .limit(query.limit);
}

export async function auditedActions(db: Database, view: AuditView): Promise<string[]> {
  const rows = await db
    .selectDistinct({ action: auditLog.action })
    .from(auditLog)
    .where(inView(view));
  return rows.map(({ action }) => action).sort();
}

/** From the entries of their making, because a revoked token's own row is deleted. */
export async function tokenNames(db: Database, ids: string[]): Promise<Map<string | null, string>> {
  if (ids.length === 0) return new Map();
  const rows = await db
    .select({ id: auditLog.subject, name: sql<string>`${auditLog.after} ->> '$.name'` })
    .from(auditLog)
    .where(
      and(
        isNull(auditLog.repositoryId),
        eq(auditLog.action, "token.create"),
        inList(auditLog.subject, ids),
      ),
    );
  return new Map(rows.map(({ id, name }) => [id, name]));
}
