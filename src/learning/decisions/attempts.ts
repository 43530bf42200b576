import { eq } from "drizzle-orm";

import type { Database, Statement } from "../../platform/database.ts";
import type { Choice } from "./choice.ts";
import { postAttempts } from "./tables.ts";

export async function lastAttempt(db: Database, runId: string): Promise<Choice | undefined> {
  const row = await db.select().from(postAttempts).where(eq(postAttempts.runId, runId)).get();
  return row?.choice;
}

export async function saveAttempt(db: Database, runId: string, choice: Choice): Promise<void> {
  await db
    .insert(postAttempts)
    .values({ runId, choice })
    .onConflictDoUpdate({ target: postAttempts.runId, set: { choice } });
}

export function forgetAttempt(db: Database, runId: string): Statement {
  return db.delete(postAttempts).where(eq(postAttempts.runId, runId));
}
