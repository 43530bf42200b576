import { and, eq, type SQL } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";

import type { PullKey } from "./run-message.ts";

export function onPull(
  columns: { repositoryId: SQLiteColumn; number: SQLiteColumn },
  pull: PullKey,
): SQL | undefined {
  return and(eq(columns.repositoryId, pull.repositoryId), eq(columns.number, pull.number));
}
