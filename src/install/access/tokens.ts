import { createHash, randomBytes } from "node:crypto";

import { and, desc, eq, sql } from "drizzle-orm";

import type { Scope } from "../../contract/api/access.ts";
import type { Account } from "../../contract/vocabulary.ts";
import type { Database, Statement } from "../../platform/database.ts";
import { HOUR } from "../../platform/time.ts";
import { apiTokens, people } from "./tables.ts";

export interface Token {
  id: string;
  name: string;
  scopes: Scope[];
  owner: Account;
  createdAt: number;
  lastUsedAt: number | null;
}

/** Lets a secret scanner recognise a token that leaked. */
const PREFIX = "wnw_";

const COLUMNS = {
  id: apiTokens.id,
  name: apiTokens.name,
  scopes: apiTokens.scopes,
  owner: { id: people.id, login: people.login },
  createdAt: apiTokens.createdAt,
  lastUsedAt: apiTokens.lastUsedAt,
};
const ITS_OWNER = eq(people.id, apiTokens.accountId);

/** 256 random bits cannot be guessed, so they need no salt and no slow hash. */
function hashOf(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

export function issueToken(
  db: Database,
  request: Pick<Token, "name" | "scopes" | "owner">,
): { token: Token; secret: string; statement: Statement } {
  const secret = PREFIX + randomBytes(32).toString("hex");
  const token = { ...request, id: crypto.randomUUID(), createdAt: Date.now(), lastUsedAt: null };
  const { owner, ...fields } = token;
  const row = { ...fields, accountId: owner.id, hash: hashOf(secret) };
  return { token, secret, statement: db.insert(apiTokens).values(row) };
}

/** Finds the token and notes its use, at most hourly so that reading stays a read. */
export async function presentToken(db: Database, secret: string): Promise<Token | undefined> {
  const token = await db
    .select(COLUMNS)
    .from(apiTokens)
    .innerJoin(people, ITS_OWNER)
    .where(eq(apiTokens.hash, hashOf(secret)))
    .get();
  const now = Date.now();
  if (token && now - (token.lastUsedAt ?? 0) > HOUR) {
    await db.update(apiTokens).set({ lastUsedAt: now }).where(eq(apiTokens.id, token.id));
  }
  return token;
}

export function tokenById(db: Database, id: string): Promise<Token | undefined> {
  return db
    .select(COLUMNS)
    .from(apiTokens)
    .innerJoin(people, ITS_OWNER)
    .where(eq(apiTokens.id, id))
    .get();
}

export function readTokens(
  db: Database,
  query: { ownerId: number | undefined; before: [number, string] | undefined; limit: number },
): Promise<Token[]> {
  const { ownerId, before } = query;
  return db
    .select(COLUMNS)
    .from(apiTokens)
    .innerJoin(people, ITS_OWNER)
    .where(
      and(
        ownerId === undefined ? undefined : eq(apiTokens.accountId, ownerId),
        before && sql`(${apiTokens.createdAt}, ${apiTokens.id}) < (${before[0]}, ${before[1]})`,
      ),
    )
    .orderBy(desc(apiTokens.createdAt), desc(apiTokens.id))
    .limit(query.limit);
}

export function deleteToken(db: Database, id: string): Statement {
  return db.delete(apiTokens).where(eq(apiTokens.id, id));
}
