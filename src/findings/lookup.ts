import { and, eq } from "drizzle-orm";

import type { Database } from "../platform/database.ts";
import type { PullKey } from "../pulls/run-message.ts";
import { type Finding, ofPull } from "./store.ts";
import { findings } from "./tables.ts";

export function findingByNumber(
  db: Database,
  pull: PullKey,
  number: number,
): Promise<Finding | undefined> {
  return db
    .select()
    .from(findings)
    .where(and(ofPull(pull), eq(findings.number, number)))
    .get();
}

/** The finding that opened a thread, or else the only one that was posted into it. */
export async function findingOfThread(
  db: Database,
  pull: PullKey,
  threadId: number,
): Promise<Finding | undefined> {
  const found = await db
    .select()
    .from(findings)
    .where(and(ofPull(pull), eq(findings.threadId, threadId)));
  return found.length === 1 ? found[0] : found.find(({ commentId }) => commentId === threadId);
}
