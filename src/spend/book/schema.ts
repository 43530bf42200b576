import type { TokenUsage } from "../../contract/run-output.ts";
import type { SpendKind } from "../../contract/spend.ts";
import type { Effort } from "../../contract/vocabulary.ts";

/**
 * The ledger's SQLite database. It is synchronous, and so is everything in this folder: nothing
 * can come between reading a balance and writing it.
 */
export type Sql = <Row = never>(query: string, ...values: (string | number | null)[]) => Row[];

/** Micro-dollars and tokens. Each run has one, and so has each day and month. */
export interface Tally extends TokenUsage {
  spent: number;
  reserved: number;
}

export const TALLY_COLUMNS = [
  "spent",
  "reserved",
  "input",
  "output",
  "cacheWrite",
  "cacheRead",
] as const satisfies (keyof Tally)[];

export interface RunRow extends Tally {
  position: number;
  id: string;
  kind: SpendKind;
  repositoryId: number | null;
  pullNumber: number | null;
  personalKey: 0 | 1;
  model: string;
  effort: Effort;
  weight: number;
  estimate: number;
  reviewableLines: number;
  /** Set only on samples. */
  reviewedLines: number | null;
  reviewedSince: string | null;
  calls: number;
  inexactCalls: number;
  admittedAt: number;
  closedAt: number | null;
}

const tally = TALLY_COLUMNS.map((name) => `${name} integer not null default 0`).join(", ");

const STATEMENTS = [
  `create table if not exists runs (
    position integer primary key, id text not null unique, kind text not null,
    repositoryId integer, pullNumber integer, personalKey integer not null,
    model text not null, effort text not null, weight real not null, estimate integer not null,
    reviewableLines integer not null, reviewedLines integer, reviewedSince text,
    calls integer not null default 0, inexactCalls integer not null default 0,
    admittedAt integer not null, closedAt integer, ${tally})`,
  "create index if not exists runs_by_pull on runs (repositoryId, pullNumber, admittedAt)",
  "create index if not exists runs_by_repository on runs (repositoryId, position)",
  "create index if not exists samples on runs (position) where reviewedLines is not null",
  `create table if not exists calls (
    id text primary key, runId text not null, worstCase integer not null,
    reservedAt integer not null, cost integer) without rowid`,
  "create index if not exists open_calls on calls (runId) where cost is null",
  `create table if not exists totals (
    period text not null, account integer not null, ${tally},
    primary key (period, account)) without rowid`,
  `create table if not exists pause (
    id integer primary key check (id = 1), cause text not null, until integer not null)`,
  "create table if not exists unanswered (id text primary key) without rowid",
  `create table if not exists failures (
    id integer primary key check (id = 1), count integer not null, charged integer not null,
    wasCostly integer not null, firstAt integer not null, lastAt integer not null, trialId text,
    recovery text)`,
];

export function createSchema(sql: Sql): void {
  for (const statement of STATEMENTS) sql(statement);
}

export function findRun(sql: Sql, runId: string): RunRow | undefined {
  return sql<RunRow>("select * from runs where id = ?", runId)[0];
}

export function usageIn({ input, output, cacheWrite, cacheRead }: TokenUsage): TokenUsage {
  return { input, output, cacheWrite, cacheRead };
}
