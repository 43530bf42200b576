import { MINUTE } from "../../platform/time.ts";
import {
  type CallReport,
  chargeOf,
  type Reservation,
  type ReservationRequest,
  type RunSpend,
  type Settlement,
} from "../ledger.ts";
import { ifCallDoesNotFit } from "../refusals.ts";
import { ifHeldBack, noteAnswering, noteReport, noteSent } from "./outage.ts";
import { ifPaused } from "./pause.ts";
import { findRun, type RunRow, type Sql, usageIn } from "./schema.ts";
import { addToTotals, EMPTY_TALLY, sharedCaps } from "./totals.ts";

/** Cloudflare ends a consumer after 15 minutes, so nobody is left to settle a call this old. */
const ABANDONED_AFTER = 20 * MINUTE;

interface CallRow {
  id: string;
  runId: string;
  worstCase: number;
  reservedAt: number;
  /** Null while the reservation is open. */
  cost: number | null;
}

function findCall(sql: Sql, callId: string): CallRow | undefined {
  return sql<CallRow>("select * from calls where id = ?", callId)[0];
}

function openCalls(sql: Sql): CallRow[] {
  return sql<CallRow>("select * from calls indexed by open_calls where cost is null");
}

function admittedRun(sql: Sql, runId: string): RunRow {
  const run = findRun(sql, runId);
  if (!run) throw new Error(`Run ${runId} was not admitted, so it cannot spend.`);
  return run;
}

export function reserveCall(sql: Sql, request: ReservationRequest, now: number): Reservation {
  const { callId, worstCaseMicros, budget } = request;
  if (findCall(sql, callId)) return { kind: "reserved" };

  const run = admittedRun(sql, request.runId);
  const caps = sharedCaps(sql, budget, run.repositoryId, now);
  const refusal =
    ifCallDoesNotFit(request, run.spent + run.reserved, caps) ??
    (run.personalKey ? undefined : (ifPaused(sql, now) ?? ifHeldBack(sql, request, now)));
  if (refusal) return refusal;

  sql("insert into calls values (?, ?, ?, ?, null)", callId, run.id, worstCaseMicros, now);
  if (!run.personalKey) noteSent(sql, callId);
  // A closed run that is retried carries on in the same row, under the same run cap.
  sql(
    "update runs set calls = calls + 1, closedAt = null, reviewedLines = null where id = ?",
    run.id,
  );
  addToTotals(sql, run, now, { ...EMPTY_TALLY, reserved: worstCaseMicros });
  return { kind: "reserved" };
}

export function settleCall(sql: Sql, callId: string, settlement: Settlement): void {
  const call = findCall(sql, callId);
  if (!call || call.cost !== null) return;

  const { costMicros, usage } = chargeOf(settlement, call.worstCase);
  const change = { ...usage, spent: costMicros, reserved: -call.worstCase };
  sql("update calls set cost = ? where id = ?", costMicros, callId);
  noteAnswering(sql, callId);
  addToTotals(sql, admittedRun(sql, call.runId), call.reservedAt, change);
  if (settlement.kind === "unknown") {
    sql("update runs set inexactCalls = inexactCalls + 1 where id = ?", call.runId);
  }
}

/** Settles a call, and counts what it showed of the provider, unless a person's own key made it. */
export function reportCall(
  sql: Sql,
  callId: string,
  outcome: { settlement: Settlement; report?: CallReport },
  now: number,
): void {
  const { settlement, report } = outcome;
  const call = findCall(sql, callId);
  if (call?.cost !== null) return;
  settleCall(sql, callId, settlement);
  if (!report || admittedRun(sql, call.runId).personalKey) return;
  const micros = chargeOf(settlement, call.worstCase).costMicros;
  noteReport(sql, report, { micros, isWorstCase: settlement.kind === "unknown" }, now);
}

export function abandonRun(sql: Sql, runId: string): void {
  const open = sql<CallRow>("select * from calls where runId = ? and cost is null", runId);
  for (const call of open) settleCall(sql, call.id, { kind: "unknown" });
}

export function abandonOverdueCalls(sql: Sql, now: number): void {
  for (const call of openCalls(sql)) {
    if (call.reservedAt + ABANDONED_AFTER <= now) settleCall(sql, call.id, { kind: "unknown" });
  }
}

/** When the oldest open reservation falls overdue. */
export function nextOverdueAt(sql: Sql): number | undefined {
  const times = openCalls(sql).map((call) => call.reservedAt + ABANDONED_AFTER);
  return times.length > 0 ? Math.min(...times) : undefined;
}

/** Nothing, for a run that was never admitted. */
export function spendOfRun(sql: Sql, runId: string): RunSpend {
  const tally = findRun(sql, runId) ?? EMPTY_TALLY;
  return { costMicros: tally.spent, usage: usageIn(tally) };
}

function isSample(run: RunRow): boolean {
  const isFullReview = run.kind === "review" && run.reviewedSince === null;
  return isFullReview && run.inexactCalls === 0 && run.spent > 0 && run.weight > 0;
}

export function closeRun(sql: Sql, runId: string, complete: boolean, now: number): RunSpend {
  abandonRun(sql, runId);
  const run = findRun(sql, runId);
  if (run?.closedAt === null) {
    const reviewedLines = complete && isSample(run) ? run.reviewableLines : null;
    sql("update runs set closedAt = ?, reviewedLines = ? where id = ?", now, reviewedLines, runId);
  }
  return spendOfRun(sql, runId);
}
