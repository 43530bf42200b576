import type { TokenUsage } from "../../contract/run-output.ts";
import { isBlamed } from "./cases.ts";
import type { CaseResult, ReviewResult } from "./result.ts";

/** Of the finished cases. A figure is null where there is none to take it from. */
export interface Summary {
  bugs: number;
  caught: number;
  /** The 95% interval of the share caught. */
  interval: [number, number] | null;
  /** Blamed changes whose fix shows no bug. They are not among `bugs`. */
  noBug: number;
  unblamed: number;
  findingsPerChange: { blamed: number | null; unblamed: number | null };
  median: Record<"callsInARow" | "calls" | "tokens" | "cacheReadShare" | "costUsd", number | null>;
}

const Z_95 = 1.96;

/** Wilson's interval, which stays sound for a few cases and for a share near 0 or 1. */
function intervalOf(successes: number, trials: number): [number, number] | null {
  if (trials === 0) return null;
  const squared = Z_95 ** 2;
  const centre = (successes + squared / 2) / (trials + squared);
  const spread = Math.sqrt((successes * (trials - successes)) / trials + squared / 4);
  const margin = (Z_95 * spread) / (trials + squared);
  return [Math.max(0, centre - margin), Math.min(1, centre + margin)];
}

function mean(values: number[]): number | null {
  return values.length === 0 ? null : values.reduce((sum, each) => sum + each, 0) / values.length;
}

function median(values: number[]): number | null {
  const middle = (values.length - 1) / 2;
  return mean(values.toSorted((a, b) => a - b).slice(Math.floor(middle), Math.ceil(middle) + 1));
}

export function tokenFigures(usage: TokenUsage): Pick<ReviewResult, "tokens" | "cacheReadShare"> {
  const input = usage.input + usage.cacheWrite + usage.cacheRead;
  return { tokens: input + usage.output, cacheReadShare: input && usage.cacheRead / input };
}

export function summarise(results: CaseResult[]): Summary {
  const finished = results.filter(({ unfinished }) => unfinished === null);
  const reviewsOf = (some: CaseResult[]): ReviewResult[] =>
    some.flatMap(({ review }) => review ?? []);
  const findingsIn = (some: CaseResult[]): number | null =>
    mean(reviewsOf(some).map(({ findings }) => findings.length));
  const medianOf = (figure: keyof Summary["median"]): number | null =>
    median(reviewsOf(finished).map((review) => review[figure]));
  const {
    caught = [],
    missed = [],
    no_bug: noBug = [],
  } = Object.groupBy(
    finished.flatMap(({ grade }) => grade ?? []),
    ({ outcome }) => outcome,
  );
  const bugs = caught.length + missed.length;
  const unblamed = finished.filter((result) => !isBlamed(result));
  return {
    bugs,
    caught: caught.length,
    interval: intervalOf(caught.length, bugs),
    noBug: noBug.length,
    unblamed: unblamed.length,
    findingsPerChange: {
      blamed: findingsIn(finished.filter(isBlamed)),
      unblamed: findingsIn(unblamed),
    },
    median: {
      callsInARow: medianOf("callsInARow"),
      calls: medianOf("calls"),
      tokens: medianOf("tokens"),
      cacheReadShare: medianOf("cacheReadShare"),
      costUsd: medianOf("costUsd"),
    },
  };
}
