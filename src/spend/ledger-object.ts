import { DurableObject } from "cloudflare:workers";

import type { LedgerPage, ProviderPause, SpendReport } from "../contract/spend.ts";
import { admitRun } from "./book/admission.ts";
import {
  abandonOverdueCalls,
  abandonRun,
  closeRun,
  nextOverdueAt,
  reserveCall,
  settleCall,
  spendOfRun,
} from "./book/calls.ts";
import { liftPause, startPause } from "./book/pause.ts";
import {
  ledgerPage,
  type ReportQuery,
  type RowsQuery,
  spendReport,
  spentSince,
} from "./book/report.ts";
import { createSchema, type Sql } from "./book/schema.ts";
import type {
  Admission,
  AdmissionRequest,
  Reservation,
  ReservationRequest,
  RunSpend,
  Settlement,
} from "./ledger.ts";

/** The install's one ledger. Each method is a transaction on the book, and safe to repeat. */
export class SpendLedger extends DurableObject<Env> {
  constructor(state: DurableObjectState, env: Env) {
    super(state, env);
    this.#transact(createSchema);
  }

  admit(request: AdmissionRequest): Admission {
    return this.#transact((sql, now) => admitRun(sql, request, now));
  }

  async reserve(request: ReservationRequest): Promise<Reservation> {
    const reservation = this.#transact((sql, now) => reserveCall(sql, request, now));
    if ((await this.ctx.storage.getAlarm()) === null) await this.#watchOpenCalls();
    return reservation;
  }

  settle(callId: string, settlement: Settlement): void {
    this.#transact((sql) => settleCall(sql, callId, settlement));
  }

  /** Settles a run's open reservations at their worst case. */
  abandon(runId: string): void {
    this.#transact((sql) => abandonRun(sql, runId));
  }

  /** Abandons what is still open. `complete` says that the run read all that it should have. */
  close(runId: string, outcome: { complete: boolean }): RunSpend {
    return this.#transact((sql, now) => closeRun(sql, runId, outcome.complete, now));
  }

  runSpend(runId: string): RunSpend {
    return this.#transact((sql) => spendOfRun(sql, runId));
  }

  pause(cause: ProviderPause["cause"]): void {
    this.#transact((sql, now) => startPause(sql, cause, now));
  }

  liftPause(): void {
    this.#transact(liftPause);
  }

  report(query: ReportQuery): SpendReport {
    return this.#transact((sql, now) => spendReport(sql, query, now));
  }

  spentSince(repositoryIds: number[], day: string | null): number {
    return this.#transact((sql) => spentSince(sql, repositoryIds, day));
  }

  rows(query: RowsQuery): LedgerPage {
    return this.#transact((sql) => ledgerPage(sql, query));
  }

  override async alarm(): Promise<void> {
    this.#transact(abandonOverdueCalls);
    await this.#watchOpenCalls();
  }

  async #watchOpenCalls(): Promise<void> {
    const time = this.#transact(nextOverdueAt);
    if (time !== undefined) await this.ctx.storage.setAlarm(time);
  }

  #transact<Result>(work: (sql: Sql, now: number) => Result): Result {
    const { storage } = this.ctx;
    // SQLite's rows have no static type: each query names the one that it selects.
    const sql: Sql = (query, ...values) => storage.sql.exec(query, ...values).toArray() as never[];
    return storage.transactionSync(() => work(sql, Date.now()));
  }
}

export function ledgerOf(env: Pick<Env, "SPEND_LEDGER">): DurableObjectStub<SpendLedger> {
  return env.SPEND_LEDGER.getByName("install");
}
