import { type SQL, sql } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import { z } from "zod";

import type { PartName, Records } from "../../contract/export-records.ts";
import type { Stores } from "../../guidance/revisions.ts";
import type { Decision, NewDecision } from "../../learning/decisions/decision.ts";
import type { Statement } from "../../platform/database.ts";

export interface Source extends Stores {
  userId: number;
  sees: (repositoryId: number) => boolean;
  /** Selects one page of the part's table. */
  inPage: SQL;
}

export interface Target extends Stores {
  startedAt: number;
  /** The restore's progress. Commit it with the records, or after them. */
  alsoCommit: Statement[];
  recordDecisions: (decisions: NewDecision[], alsoCommit: Statement[]) => Promise<Decision[]>;
}

/** One file of an export, in both directions. */
export interface Part<Name extends PartName> {
  /** What is paged through. */
  table: SQLiteTable;
  /** For a table whose rows are long. */
  pageSize?: number;
  read(source: Source): Promise<Records[Name][]>;
  /** Says of each record whether it is now in place. */
  restore(target: Target, records: Records[Name][]): Promise<boolean[]>;
}

/** Rows leave and come back in the order in which they were written, which breaks ties in time. */
export const AS_WRITTEN = sql`rowid`;

const Written = z.object({ meta: z.object({ changes: z.number() }) });

/** Commits each record's statements in one batch. A record is in place if its last one wrote. */
export async function writeEach<Entry>(
  { db, alsoCommit }: Target,
  records: readonly Entry[],
  statementsOf: (record: Entry) => Statement | Statement[],
): Promise<boolean[]> {
  const groups = records.map((record) => [statementsOf(record)].flat());
  const [first, ...rest] = [...groups.flat(), ...alsoCommit];
  const results: unknown[] = first ? await db.batch([first, ...rest]) : [];
  return groups.map(({ length }) => {
    const last = results.splice(0, length).at(-1);
    return last === undefined || Written.parse(last).meta.changes > 0;
  });
}
