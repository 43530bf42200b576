import { SECOND } from "../../platform/time.ts";
import type { CallReport, HeldBack, ReservationRequest } from "../ledger.ts";
import { toMicros } from "../money.ts";
import type { Sql } from "./schema.ts";

// While the provider fails, calls go out one at a time, so that an outage costs little however
// many runs wait for it to end.

/** What failed calls may cost, as a share of the daily cap. The rest of a tenth tests for recovery. */
const ALLOWANCE = 0.08;
/** Fewer failures in a row than this are a hiccup, unless one was charged at its worst case. */
const OUTAGE_AFTER_FAILURES = 3;
/** The longest gap between two tries, in `jobs.retry_seconds`: half of a waiting run's longest. */
const LONGEST_GAP = 5;
/** The gap between real calls once probes have misled and the allowance is gone: an hour by default. */
const RELAPSE_GAP = 120;

/** The failures since the provider last answered a real call. */
interface Failures {
  count: number;
  charged: number;
  /** 1 if one of them was charged at its worst case. */
  wasCostly: number;
  firstAt: number;
  lastAt: number;
  /** The call that last tested for recovery. */
  trialId: string | null;
  /** `probed`: a probe was answered. `relapsed`: a real call was charged for nothing even so. */
  recovery: "probed" | "relapsed" | null;
}

function failuresSoFar(sql: Sql): Failures | undefined {
  return sql<Failures>("select * from failures where id = 1")[0];
}

function isOutage(failures: Failures | undefined): failures is Failures {
  return (
    failures !== undefined && (failures.count >= OUTAGE_AFTER_FAILURES || !!failures.wasCostly)
  );
}

/** The worst case of the calls that the provider has not begun to answer. */
function atRisk(sql: Sql): number {
  const query = "select total(worstCase) as sum from unanswered cross join calls using (id)";
  return sql<{ sum: number }>(query)[0]?.sum ?? 0;
}

function isTrialDue(sql: Sql, failures: Failures, retrySeconds: number, now: number): boolean {
  const { firstAt, lastAt, trialId } = failures;
  if (sql("select 1 from calls where id = ? and cost is null", trialId).length > 0) return false;
  return now >= lastAt + Math.min((lastAt - firstAt) / 2, LONGEST_GAP * retrySeconds * SECOND);
}

function isRelapseRecent(
  failures: Failures | undefined,
  retrySeconds: number,
  now: number,
): boolean {
  return (
    failures?.recovery === "relapsed" && now < failures.lastAt + RELAPSE_GAP * retrySeconds * SECOND
  );
}

export function ifHeldBack(sql: Sql, call: ReservationRequest, now: number): HeldBack | undefined {
  const { retrySeconds = 0 } = call;
  const failures = failuresSoFar(sql);
  const room = toMicros(call.budget.daily_usd) * ALLOWANCE - (failures?.charged ?? 0);
  if (!isOutage(failures)) {
    // An outage may have begun unseen, so the calls that it could take must fit the allowance too.
    const risked = atRisk(sql);
    if (risked + call.worstCaseMicros <= room) return undefined;
    if (risked > 0) return { kind: "held", until: "others_answered" };
    // Only a real call can show that real calls pass, so one goes although it does not fit.
    const mustWait = isRelapseRecent(failures, retrySeconds, now);
    return mustWait ? { kind: "held", until: "outage_over" } : undefined;
  }
  if (!isTrialDue(sql, failures, retrySeconds, now)) {
    return { kind: "held", until: "outage_over" };
  }
  const isCheap = failures.charged === 0 || (!failures.wasCostly && call.worstCaseMicros <= room);
  return call.isProbe || isCheap ? undefined : { kind: "held", until: "probed" };
}

export function noteSent(sql: Sql, callId: string): void {
  sql("insert into unanswered values (?)", callId);
  if (isOutage(failuresSoFar(sql))) sql("update failures set trialId = ? where id = 1", callId);
}

export function noteAnswering(sql: Sql, callId: string): void {
  sql("delete from unanswered where id = ?", callId);
}

export function noteReport(
  sql: Sql,
  report: CallReport,
  charge: { micros: number; isWorstCase: boolean },
  now: number,
): void {
  if (report === "answered") {
    sql("delete from failures where id = 1");
    return;
  }
  if (report === "probe_answered") {
    // Large calls may time out while small ones pass, so what was charged still counts.
    sql("update failures set count = 0, wasCostly = 0, recovery = coalesce(recovery, 'probed')");
    return;
  }
  const before = failuresSoFar(sql);
  if (before?.recovery && !isOutage(before) && charge.micros > 0) {
    sql("update failures set recovery = 'relapsed'");
  }
  sql("insert or ignore into failures values (1, 0, 0, 0, ?, ?, null, null)", now, now);
  sql(
    "update failures set count = count + 1, charged = charged + ?, wasCostly = wasCostly or ?, lastAt = ? where id = 1",
    charge.micros,
    Number(charge.isWorstCase),
    now,
  );
}
