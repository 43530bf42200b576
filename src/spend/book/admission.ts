import type { Price } from "../../contract/settings.ts";
import { Verb } from "../../contract/vocabulary.ts";
import { DAY } from "../../platform/time.ts";
import { DEFAULT_RATE, fitRate, type Plan, planUnder, type Sample } from "../estimate.ts";
import type { Admission, AdmissionRequest, Refusal } from "../ledger.ts";
import { toMicros } from "../money.ts";
import { tariffOf, worstCostOf } from "../prices.ts";
import {
  capExceeded,
  ifNearCap,
  ifSwitchedOff,
  ifTooManyRuns,
  overCap,
  unpriced,
} from "../refusals.ts";
import { LEAST_OUTPUT_TOKENS } from "../reserving.ts";
import { ifPaused } from "./pause.ts";
import { findRun, type Sql } from "./schema.ts";
import { sharedCaps } from "./totals.ts";

/** Recent ones only, so that the fit follows a change of skill or guidance. */
const SAMPLES_FITTED = 200;

function recentSamples(sql: Sql): Sample[] {
  return sql<Sample>(
    `select reviewedLines as lines, spent / weight as cost from runs
     where reviewedLines is not null order by position desc limit ?`,
    SAMPLES_FITTED,
  );
}

function planRun(sql: Sql, request: AdmissionRequest, prices: Price[]): Plan {
  const readsDiff = Verb.safeParse(request.kind).success;
  const rate = readsDiff ? fitRate(recentSamples(sql)) : DEFAULT_RATE;
  return planUnder(toMicros(request.settings.budget.run_usd), request, rate, prices);
}

function ifPullIsBusy(sql: Sql, request: AdmissionRequest, now: number): Refusal | undefined {
  if (request.pullNumber === null || !Verb.safeParse(request.kind).success) return undefined;
  const [recent] = sql<{ runs: number }>(
    // A run that ended without a call, as a refused one does, was no review.
    `select count(*) as runs from runs where repositoryId = ? and pullNumber = ? and admittedAt > ?
     and (calls > 0 or closedAt is null) and kind in (${Verb.options.map(() => "?").join(", ")})`,
    request.repositoryId,
    request.pullNumber,
    now - DAY,
    ...Verb.options,
  );
  return ifTooManyRuns(recent?.runs ?? 0, request.settings.budget);
}

function ifUnaffordable(
  sql: Sql,
  request: AdmissionRequest,
  estimate: number,
  prices: Price[],
  now: number,
): Refusal | undefined {
  const { budget } = request.settings;
  const shared = sharedCaps(sql, budget, request.repositoryId, now);
  const own = { setting: "budget.run_usd", limit: toMicros(budget.run_usd), used: 0 };
  const cap = capExceeded([own, ...shared], estimate);
  if (!cap) return request.askedByPerson ? undefined : ifNearCap(shared);

  const { promptBytes: prompt = 0, share = 1 } = request.firstCall ?? {};
  const bound = { prompt, output: LEAST_OUTPUT_TOKENS, usesHourCache: false };
  const reserved = Math.max(...prices.map((price) => worstCostOf(price, bound)));
  const needed = Math.max(estimate, cap === own ? reserved / share : reserved);
  return overCap(cap, needed, "This run needs up to");
}

function insertRun(sql: Sql, request: AdmissionRequest, plan: Plan, now: number): void {
  const row = {
    id: request.runId,
    kind: request.kind,
    repositoryId: request.repositoryId,
    pullNumber: request.pullNumber,
    personalKey: request.personalKey ? 1 : 0,
    model: request.models[0] ?? null,
    reviewableLines: request.reviewableLines,
    reviewedSince: request.reviewedSince,
    admittedAt: now,
    ...plan,
  };
  const names = Object.keys(row);
  const marks = names.map(() => "?");
  sql(`insert into runs (${names.join()}) values (${marks.join()})`, ...Object.values(row));
}

/** A refusal leaves no row, so the same run can ask again once a cap is raised. */
export function admitRun(sql: Sql, request: AdmissionRequest, now: number): Admission {
  const run = findRun(sql, request.runId);
  if (run) {
    return {
      kind: "admitted",
      effort: run.effort,
      estimateMicros: run.estimate,
      at: run.admittedAt,
    };
  }

  const barred =
    ifSwitchedOff(request.settings.budget) ??
    (request.personalKey ? undefined : ifPaused(sql, now)) ??
    ifPullIsBusy(sql, request, now);
  if (barred) return barred;

  const prices: Price[] = [];
  for (const model of request.models) {
    const price = tariffOf(model, request.settings.prices);
    if (!price) return unpriced(model);
    prices.push(price);
  }

  const plan = planRun(sql, request, prices);
  const unaffordable = ifUnaffordable(sql, request, plan.estimate, prices, now);
  if (unaffordable) return unaffordable;

  insertRun(sql, request, plan, now);
  return { kind: "admitted", effort: plan.effort, estimateMicros: plan.estimate, at: now };
}
