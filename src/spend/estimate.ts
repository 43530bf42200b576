import type { Price } from "../contract/settings.ts";
import { Effort } from "../contract/vocabulary.ts";

/** The cost of a standard review at the reference price, in micro-dollars. */
export interface Rate {
  base: number;
  perLine: number;
  /** The largest sample. Lines past it cost the default rate. */
  knownLines: number;
}

/** A finished review, its cost divided by its weight. */
export interface Sample {
  lines: number;
  cost: number;
}

/** An assumption, not a measurement. An install's own reviews replace it. */
export const DEFAULT_RATE: Rate = { base: 120_000, perLine: 150, knownLines: 0 };
const MIN_SAMPLES = 10;

const EFFORT_WEIGHTS: Record<Effort, number> = { quick: 0.5, standard: 1, deep: 2 };
const REFERENCE_PRICE = { input: 2, output: 10 };

/** How many times dearer than a standard review at the reference price, so that one fit serves all. */
export function weightOf(effort: Effort, prices: Price[]): number {
  const relative = prices.map(
    ({ input, output }) => (input / REFERENCE_PRICE.input + output / REFERENCE_PRICE.output) / 2,
  );
  return EFFORT_WEIGHTS[effort] * Math.max(0, ...relative);
}

function mean(samples: Sample[], valueOf: (sample: Sample) => number): number {
  return samples.reduce((sum, sample) => sum + valueOf(sample), 0) / samples.length;
}

/** Least squares, with neither term below zero. */
export function fitRate(samples: Sample[]): Rate {
  if (samples.length < MIN_SAMPLES) return DEFAULT_RATE;
  const lines = mean(samples, (sample) => sample.lines);
  const cost = mean(samples, (sample) => sample.cost);
  const variance = mean(samples, (sample) => (sample.lines - lines) ** 2);
  const covariance = mean(samples, (sample) => (sample.lines - lines) * (sample.cost - cost));
  // Reviews of one size say nothing about the slope.
  const slope = variance > 0 ? Math.max(0, covariance / variance) : DEFAULT_RATE.perLine;
  const perLine = lines > 0 ? Math.min(slope, cost / lines) : slope;
  const knownLines = Math.max(...samples.map((sample) => sample.lines));
  return { base: cost - perLine * lines, perLine, knownLines };
}

/**
 * The slope of a few small reviews is mostly noise. Carried on to a large change it could refuse
 * it, and a refused run never becomes the sample that would correct the fit.
 */
function estimateMicros(rate: Rate, lines: number, weight: number): number {
  const known = Math.min(lines, rate.knownLines);
  const ofLines = rate.perLine * known + DEFAULT_RATE.perLine * (lines - known);
  return Math.round((rate.base + ofLines) * weight);
}

export interface Plan {
  effort: Effort;
  weight: number;
  estimate: number;
}

/** The highest effort, up to the one asked for, that fits under the cap; else the lowest. */
export function planUnder(
  capMicros: number,
  asked: { effort: Effort; reviewableLines: number },
  rate: Rate,
  prices: Price[],
): Plan {
  function planAt(effort: Effort): Plan {
    const weight = weightOf(effort, prices);
    return { effort, weight, estimate: estimateMicros(rate, asked.reviewableLines, weight) };
  }
  const plans = Effort.options.slice(0, Effort.options.indexOf(asked.effort) + 1).map(planAt);
  return plans.findLast((plan) => plan.estimate <= capMicros) ?? planAt("quick");
}
