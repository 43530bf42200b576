import { FEWEST_FOR_A_RATE, type Figures } from "../../contract/api/insights.ts";
import { COUNTERS, type Counts, NO_COUNTS } from "../decisions/totals.ts";

export function rateOf(part: number, whole: number): number | null {
  return whole < FEWEST_FOR_A_RATE ? null : part / whole;
}

/** The one definition of each rate. */
export function figuresOf(rows: readonly Counts[]): Figures {
  const sum = { ...NO_COUNTS };
  for (const row of rows) for (const counter of COUNTERS) sum[counter] += row[counter];
  const { kept, edited, dropped, noise, fixed, open } = sum;
  const [staged, posted] = [kept + edited + dropped, fixed + noise + open];
  return {
    kept,
    edited,
    dropped,
    dryDecisions: sum.dry,
    keepRate: rateOf(kept + edited, staged),
    verbatimRate: rateOf(kept, staged),
    posted,
    fixAccept: fixed,
    noise,
    open,
    fixAcceptRate: rateOf(fixed, posted),
    noiseRate: rateOf(noise, posted),
    openRate: rateOf(open, posted),
    findingsFixed: sum.mended,
    incomplete: sum.imported > 0,
  };
}
