import { createHmac, randomBytes } from "node:crypto";

import { and, eq, gt, lte } from "drizzle-orm";

import type { Account } from "../../contract/vocabulary.ts";
import { commit, type Database } from "../../platform/database.ts";
import { DAY } from "../../platform/time.ts";
import { people, sessions } from "./tables.ts";

export const SESSION_LIFETIME = 14 * DAY;

/** Keyed, so that replacing APP_SECRET signs everyone out. */
function hashOf(appSecret: string, sessionId: string): string {
  return createHmac("sha256", appSecret).update(`session:${sessionId}`).digest("hex");
}

/** Returns the session's id, which only the cookie holds. */
export async function startSession(
  db: Database,
  appSecret: string,
  account: Account,
): Promise<string> {
  const sessionId = randomBytes(32).toString("base64url");
  const now = Date.now();
  await commit(db, [
    db.delete(sessions).where(lte(sessions.expiresAt, now)),
    db
      .insert(people)
      .values(account)
      .onConflictDoUpdate({ target: people.id, set: { login: account.login } }),
    db.insert(sessions).values({
      hash: hashOf(appSecret, sessionId),
      accountId: account.id,
      expiresAt: now + SESSION_LIFETIME,
    }),
  ]);
  return sessionId;
}

export function accountOfSession(
  db: Database,
  appSecret: string,
  sessionId: string,
): Promise<Account | undefined> {
  return db
    .select({ id: people.id, login: people.login })
    .from(sessions)
    .innerJoin(people, eq(people.id, sessions.accountId))
    .where(and(eq(sessions.hash, hashOf(appSecret, sessionId)), gt(sessions.expiresAt, Date.now())))
    .get();
}

export async function endSession(
  db: Database,
  appSecret: string,
  sessionId: string,
): Promise<void> {
  await db.delete(sessions).where(eq(sessions.hash, hashOf(appSecret, sessionId)));
}
