import { type SQL, sql, type SQLWrapper } from "drizzle-orm";
import type { BatchItem } from "drizzle-orm/batch";
import { type AnyD1Database, drizzle, type DrizzleD1Database } from "drizzle-orm/d1";

export type Database = DrizzleD1Database;

/** A query that has not run yet. Domains return these so that a job can commit them together. */
export type Statement = BatchItem<"sqlite">;

export function openDatabase(binding: AnyD1Database): Database {
  return drizzle(binding);
}

/** All or nothing: a batch is D1's only transaction. */
export async function commit(db: Database, statements: Statement[]): Promise<void> {
  const [first, ...rest] = statements;
  if (first) await db.batch([first, ...rest]);
}

/** Like `inArray`, for lists that may pass D1's limit of 100 parameters. */
export function inList(column: SQLWrapper, values: readonly (string | number)[]): SQL {
  return sql`${column} in (select value from json_each(${JSON.stringify(values)}))`;
}
