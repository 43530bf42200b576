import { utcDay } from "../../platform/time.ts";
import { type Budget, NO_USAGE } from "../ledger.ts";
import { toMicros } from "../money.ts";
import type { Cap } from "../refusals.ts";
import { type RunRow, type Sql, type Tally, TALLY_COLUMNS } from "./schema.ts";

// Running totals by period and account, so that no reservation reads history. An account is a
// repository's id, which is positive, or one of these.
export const WHOLE_INSTALL = -1;
export const NO_REPOSITORY = 0;

export const EMPTY_TALLY: Tally = { spent: 0, reserved: 0, ...NO_USAGE };

const INCREMENTS = TALLY_COLUMNS.map((name) => `${name} = ${name} + ?`).join(", ");

/** `2026-12` */
export function utcMonth(time: number): string {
  return utcDay(time).slice(0, 7);
}

export function totalOf(sql: Sql, period: string, account: number): Tally {
  const query = "select * from totals where period = ? and account = ?";
  return sql<Tally>(query, period, account)[0] ?? EMPTY_TALLY;
}

/** Adds to a run and to every total that it is part of. A call belongs to the day it was reserved. */
export function addToTotals(sql: Sql, run: RunRow, reservedAt: number, change: Tally): void {
  const amounts = TALLY_COLUMNS.map((name) => change[name]);
  sql(`update runs set ${INCREMENTS} where id = ?`, ...amounts, run.id);
  for (const period of [utcMonth(reservedAt), utcDay(reservedAt)]) {
    for (const account of [WHOLE_INSTALL, run.repositoryId ?? NO_REPOSITORY]) {
      const key = [period, account];
      sql("insert or ignore into totals (period, account) values (?, ?)", ...key);
      sql(`update totals set ${INCREMENTS} where period = ? and account = ?`, ...amounts, ...key);
    }
  }
}

/** The caps that a run shares with other runs. */
export function sharedCaps(
  sql: Sql,
  budget: Budget,
  repositoryId: number | null,
  now: number,
): Cap[] {
  function cap(name: keyof Budget, usd: number, period: string, account: number): Cap {
    const { spent, reserved } = totalOf(sql, period, account);
    return { setting: `budget.${name}`, limit: toMicros(usd), used: spent + reserved };
  }
  const caps = [
    cap("monthly_usd", budget.monthly_usd, utcMonth(now), WHOLE_INSTALL),
    cap("daily_usd", budget.daily_usd, utcDay(now), WHOLE_INSTALL),
  ];
  const perRepository = budget.repository_monthly_usd;
  if (perRepository === null || repositoryId === null) return caps;
  return [...caps, cap("repository_monthly_usd", perRepository, utcMonth(now), repositoryId)];
}
