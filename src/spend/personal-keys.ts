import { eq } from "drizzle-orm";

import type { PersonalKeyStatus } from "../contract/spend.ts";
import type { Database } from "../platform/database.ts";
import { isoTime } from "../platform/time.ts";
import { openKey, sealKey } from "./key-seal.ts";
import { personalKeys } from "./tables.ts";

async function findRow(
  db: Database,
  userId: number,
): Promise<typeof personalKeys.$inferSelect | undefined> {
  return db.select().from(personalKeys).where(eq(personalKeys.userId, userId)).get();
}

/** Replaces any key that the person connected before. */
export async function connectPersonalKey(
  db: Database,
  appSecret: string,
  userId: number,
  apiKey: string,
): Promise<PersonalKeyStatus> {
  const row = { sealed: await sealKey(appSecret, userId, apiKey), connectedAt: Date.now() };
  await db
    .insert(personalKeys)
    .values({ userId, ...row })
    .onConflictDoUpdate({ target: personalKeys.userId, set: row });
  return { connected: true, connectedAt: isoTime(row.connectedAt) };
}

export async function disconnectPersonalKey(db: Database, userId: number): Promise<void> {
  await db.delete(personalKeys).where(eq(personalKeys.userId, userId));
}

export async function personalKeyStatus(db: Database, userId: number): Promise<PersonalKeyStatus> {
  const row = await findRow(db, userId);
  return { connected: row !== undefined, connectedAt: row ? isoTime(row.connectedAt) : null };
}

/** For calling the model and nothing else: no response may carry the result. */
export async function readPersonalKey(
  db: Database,
  appSecret: string,
  userId: number,
): Promise<string | undefined> {
  const row = await findRow(db, userId);
  return row && openKey(appSecret, userId, row.sealed);
}
