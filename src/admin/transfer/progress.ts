import { eq, sql } from "drizzle-orm";

import type { Database, Statement } from "../../platform/database.ts";
import { restores } from "./tables.ts";

export type Restore = Omit<typeof restores.$inferSelect, "slot">;

export function readRestore(db: Database): Promise<Restore | undefined> {
  return db.select().from(restores).get();
}

/** Takes the place of an earlier one, which can have restored nothing if the install is empty. */
export function saveRestore(db: Database, restore: Restore): Statement {
  return db
    .insert(restores)
    .values({ slot: 1, ...restore })
    .onConflictDoUpdate({
      target: restores.slot,
      set: restore,
      setWhere: sql`${restores.id} <> excluded.id`,
    });
}

export function advanceRestore(db: Database, id: string, done: number): Statement {
  return db
    .update(restores)
    .set({ done: sql`max(${restores.done}, ${done})` })
    .where(eq(restores.id, id));
}
