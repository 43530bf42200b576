import type { LedgerPage, LedgerRow, SpendReport } from "../../contract/spend.ts";
import { DAY, isoTime, lastDays, utcDay } from "../../platform/time.ts";
import type { Budget } from "../ledger.ts";
import { toMicros, toUsd } from "../money.ts";
import { promptTokens } from "../prices.ts";
import { currentPause } from "./pause.ts";
import { type RunRow, type Sql, type Tally, TALLY_COLUMNS, usageIn } from "./schema.ts";
import { EMPTY_TALLY, NO_REPOSITORY, totalOf, utcMonth, WHOLE_INSTALL } from "./totals.ts";

const DEFAULT_DAYS = 30;
const MAX_DAYS = 366;
const PACE_DAYS = 7;
const DEFAULT_ROWS = 50;
const MAX_ROWS = 200;

export interface ReportQuery {
  budget: Budget;
  /** Null is every repository, and the work that belongs to none. */
  repositoryIds: number[] | null;
  /** The length of `byDay`. */
  days?: number;
}

export interface RowsQuery {
  repositoryIds: number[] | null;
  before?: number;
  limit?: number;
}

function clamp(count: number, most: number): number {
  return Math.min(Math.max(Math.trunc(count), 1), most);
}

function amountsOf(tally: Tally): { spentUsd: number; reservedUsd: number } {
  return { spentUsd: toUsd(tally.spent), reservedUsd: toUsd(tally.reserved) };
}

function sumOf(tallies: Tally[]): Tally {
  const sum = { ...EMPTY_TALLY };
  for (const tally of tallies) for (const name of TALLY_COLUMNS) sum[name] += tally[name];
  return sum;
}

function accountsIn(
  sql: Sql,
  period: string,
  ids: number[] | null,
): (Tally & { account: number })[] {
  return sql(
    `select * from totals where period = ?1 and account != ${WHOLE_INSTALL}
     and (?2 is null or account in (select value from json_each(?2)))
     order by spent desc, account`,
    period,
    ids && JSON.stringify(ids),
  );
}

/** In micros, from the start of a UTC day, or over all time. */
export function spentSince(sql: Sql, repositoryIds: number[], day: string | null): number {
  // Each amount is in a month's total and in a day's, which the period's length tells apart.
  const [row] = sql<{ spent: number }>(
    `select total(spent) as spent from totals where period >= ? and length(period) = ?
     and account in (select value from json_each(?))`,
    day ?? "",
    (day ?? utcMonth(0)).length,
    JSON.stringify(repositoryIds),
  );
  return row?.spent ?? 0;
}

function runsOutAt(sql: Sql, left: number, now: number): string | null {
  if (left <= 0) return isoTime(now);
  const week = lastDays(PACE_DAYS, now).map((day) => ({
    day,
    spent: totalOf(sql, day, WHOLE_INSTALL).spent,
  }));
  // From the first day with spend, so that a new install's idle past does not dilute its pace.
  const first = week.find(({ spent }) => spent > 0);
  if (!first) return null;
  const elapsed = Math.max(DAY, now - Date.parse(first.day));
  const time = now + (left / week.reduce((sum, { spent }) => sum + spent, 0)) * elapsed;
  const today = new Date(now);
  return time < Date.UTC(today.getUTCFullYear(), today.getUTCMonth() + 1) ? isoTime(time) : null;
}

export function spendReport(sql: Sql, query: ReportQuery, now: number): SpendReport {
  const { budget, repositoryIds, days = DEFAULT_DAYS } = query;
  const month = totalOf(sql, utcMonth(now), WHOLE_INSTALL);
  const today = totalOf(sql, utcDay(now), WHOLE_INSTALL);
  const accounts = accountsIn(sql, utcMonth(now), repositoryIds);
  const usage = usageIn(sumOf(accounts));
  return {
    enabled: budget.enabled,
    month: { period: utcMonth(now), ...amountsOf(month), capUsd: budget.monthly_usd },
    day: { period: utcDay(now), ...amountsOf(today), capUsd: budget.daily_usd },
    runsOutAt: runsOutAt(sql, toMicros(budget.monthly_usd) - month.spent, now),
    byDay: lastDays(clamp(days, MAX_DAYS), now).map((day) => ({
      day,
      ...amountsOf(sumOf(accountsIn(sql, day, repositoryIds))),
    })),
    byRepository: accounts.map((tally) => ({
      ...amountsOf(tally),
      ...(tally.account === NO_REPOSITORY
        ? { repositoryId: null, capUsd: null }
        : { repositoryId: tally.account, capUsd: budget.repository_monthly_usd }),
    })),
    usage,
    cacheShare: promptTokens(usage) > 0 ? usage.cacheRead / promptTokens(usage) : null,
    pause: currentPause(sql, now),
  };
}

function toLedgerRow(run: RunRow): LedgerRow {
  return {
    runId: run.id,
    kind: run.kind,
    repositoryId: run.repositoryId,
    pullNumber: run.pullNumber,
    model: run.model,
    effort: run.effort,
    personalKey: run.personalKey === 1,
    estimateUsd: toUsd(run.estimate),
    ...amountsOf(run),
    usage: usageIn(run),
    calls: run.calls,
    exact: run.inexactCalls === 0,
    reviewedLines: run.reviewedLines,
    reviewedSince: run.reviewedSince,
    admittedAt: isoTime(run.admittedAt),
    closedAt: run.closedAt === null ? null : isoTime(run.closedAt),
  };
}

export function ledgerPage(sql: Sql, query: RowsQuery): LedgerPage {
  const { repositoryIds, before = Number.MAX_SAFE_INTEGER } = query;
  const limit = clamp(query.limit ?? DEFAULT_ROWS, MAX_ROWS);
  const filter = repositoryIds ? "and repositoryId in (select value from json_each(?))" : "";
  const runs = sql<RunRow>(
    `select * from runs where position < ? ${filter} order by position desc limit ${limit + 1}`,
    before,
    ...(repositoryIds ? [JSON.stringify(repositoryIds)] : []),
  );
  const last = runs.length > limit ? runs[limit - 1] : undefined;
  return { rows: runs.slice(0, limit).map(toLedgerRow), next: last?.position ?? null };
}
