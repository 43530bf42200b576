import type { ProviderPause } from "../../contract/spend.ts";
import { isoTime, MINUTE } from "../../platform/time.ts";
import type { Refusal } from "../ledger.ts";
import { providerRefusal } from "../refusals.ts";
import type { Sql } from "./schema.ts";

const PAUSE_LENGTH = 15 * MINUTE;

export function currentPause(sql: Sql, now: number): ProviderPause | null {
  const query = "select cause, until from pause where id = 1 and until > ?";
  const [row] = sql<{ cause: ProviderPause["cause"]; until: number }>(query, now);
  return row ? { cause: row.cause, until: isoTime(row.until) } : null;
}

/** Calls that were already under way report the same trouble, and do not lengthen the pause. */
export function startPause(sql: Sql, cause: ProviderPause["cause"], now: number): void {
  if (currentPause(sql, now)) return;
  sql("insert or replace into pause values (1, ?, ?)", cause, now + PAUSE_LENGTH);
}

export function liftPause(sql: Sql): void {
  sql("delete from pause");
}

export function ifPaused(sql: Sql, now: number): Refusal | undefined {
  const pause = currentPause(sql, now);
  if (!pause) return undefined;
  const refusal = providerRefusal(pause.cause);
  const until = `${pause.until.slice(11, 16)} UTC`;
  return { ...refusal, reason: refusal.reason.replace(/\.$/, `, so calls wait until ${until}.`) };
}
