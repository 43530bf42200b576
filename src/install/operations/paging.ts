import { Buffer } from "node:buffer";

import type { z } from "zod";

import { Fault } from "../../platform/fault.ts";

export function cursorAfter(key: unknown): string {
  return Buffer.from(JSON.stringify(key)).toString("base64url");
}

/** The sort key of the last row that the caller saw, or undefined for the first page. */
export function readCursor<Key extends z.ZodType>(
  key: Key,
  cursor: string | undefined,
): z.output<Key> | undefined {
  if (cursor === undefined) return undefined;
  try {
    return key.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
  } catch (cause) {
    throw new Fault("invalid", "cursor: must be a nextCursor that this list returned", { cause });
  }
}

/** Query `limit + 1` rows: the extra one tells whether another page follows. */
export function pageOf<Row>(
  rows: readonly Row[],
  limit: number,
  keyOf: (row: Row) => unknown,
): { rows: Row[]; nextCursor: string | null } {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  const nextCursor = last === undefined ? null : cursorAfter(keyOf(last));
  return { rows: rows.slice(0, limit), nextCursor };
}
