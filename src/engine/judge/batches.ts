import type { EarlierFinding } from "../input.ts";
import type { ProposedFinding } from "../outcome.ts";

/** Keeps one answer well inside `models.max_tokens`. */
const MAX_BATCH_FINDINGS = 30;
const MAX_EARLIER_SHOWN = 60;
const MAX_ELSEWHERE_SHOWN = 120;

export interface Candidate {
  /** Its place among the run's findings, from 1. */
  id: number;
  finding: ProposedFinding;
}

/** What one conversation with the judge decides. */
export interface JudgeBatch {
  candidates: Candidate[];
  toRule: EarlierFinding[];
  /** Other earlier findings, whose numbers a candidate may carry forward. */
  earlier: EarlierFinding[];
  /** Candidates of other batches, which one of this batch may duplicate. */
  elsewhere: Candidate[];
  withMemory: boolean;
}

/** Findings are sorted by place, so that duplicates and a finding's earlier self meet in one batch. */
export function splitIntoBatches({
  candidates,
  toRule,
  earlier,
  withMemory,
}: Omit<JudgeBatch, "elsewhere">): JudgeBatch[] {
  const items = [
    ...candidates.map((candidate) => ({
      at: candidate.finding,
      candidates: [candidate],
      toRule: [],
    })),
    ...toRule.map((finding) => ({ at: finding, candidates: [], toRule: [finding] })),
  ].sort((a, b) => {
    if (a.at.path !== b.at.path) return a.at.path < b.at.path ? -1 : 1;
    return (a.at.line ?? 0) - (b.at.line ?? 0);
  });

  const batches = Map.groupBy(items, (_, index) => Math.floor(index / MAX_BATCH_FINDINGS));
  return Array.from(batches.values(), (batch) => {
    const paths = new Set(batch.map(({ at }) => at.path));
    const ruledHere = batch.flatMap((item) => item.toRule);
    const judgedHere = batch.flatMap((item) => item.candidates);
    const others = earlier
      .filter((finding) => judgedHere.length > 0 && !ruledHere.includes(finding))
      .sort((a, b) => Number(paths.has(b.path)) - Number(paths.has(a.path)) || b.number - a.number)
      .slice(0, MAX_EARLIER_SHOWN);
    const elsewhere = candidates
      .filter((candidate) => judgedHere.length > 0 && !judgedHere.includes(candidate))
      .slice(0, MAX_ELSEWHERE_SHOWN);
    return { candidates: judgedHere, toRule: ruledHere, earlier: others, elsewhere, withMemory };
  });
}
