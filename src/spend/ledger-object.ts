import { DurableObject } from "cloudflare:workers";

import type { LedgerPage, ProviderPause, SpendReport } from "../contract/spend.ts";
import { admitRun } from "./book/admission.ts";
import {
  abandonOverdueCalls,
  abandonRun,
  closeRun,
  nextOverdueAt,
  reportCall,
  reserveCall,
  spendOfRun,
} from "./book/calls.ts";
import { noteAnswering } from "./book/outage.ts";
import { currentPause, liftPause, startPause } from "./book/pause.ts";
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
  CallLedger,
  CallReport,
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

  answering(callId: string): void {
    this.#transact((sql) => noteAnswering(sql, callId));
  }

  settle(callId: string, settlement: Settlement, report?: CallReport): void {
    this.#transact((sql, now) => reportCall(sql, callId, { settlement, report }, now));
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

  currentPause(): ProviderPause | null {
    return this.#transact(currentPause);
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

/** A stub that has thrown stays broken, so take a new one for each call. */
export function ledgerOf(env: Pick<Env, "SPEND_LEDGER">): DurableObjectStub<SpendLedger> {
  return env.SPEND_LEDGER.getByName("install");
}

/** The ledger as a metered model holds it, through many calls. */
export function callLedgerOf(env: Pick<Env, "SPEND_LEDGER">): CallLedger {
  return {
    reserve: (request) => ledgerOf(env).reserve(request),
    answering: (callId) => ledgerOf(env).answering(callId),
    settle: (callId, settlement, report) => ledgerOf(env).settle(callId, settlement, report),
    pause: (cause) => ledgerOf(env).pause(cause),
  };
}
