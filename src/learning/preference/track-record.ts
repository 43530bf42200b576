import { countAt, fading, type PreferenceMemory, SCORE_LEVELS, TABLE } from "./memory.ts";
import type { PreferenceView } from "./score.ts";

/** One in this many of the findings that would be hidden is shown. */
export const AUDIT_EVERY = 10;

/** Each limit must hold at the top of a Wilson interval of so many standard errors. */
const KEPT_AMONG_HIDDEN = { limit: 0.45, errors: 2.5 };
const KEPT_LOST = { limit: 0.05, errors: 1.4 };
/** A team that drops most findings makes any guess look right, so the score must beat chance. */
const SHARE_OF_CHANCE = 0.75;

/** The decided findings that scored at or above some level. */
interface Tail {
  kept: number;
  dropped: number;
  audits: number;
}

/** The lowest score at which the record supports hiding, or `null` when there is none. */
export function earnedThreshold({ own, visible }: PreferenceView): number | null {
  const [tails, ownTails] = [tailsOf(visible), tailsOf(own)];
  const [all] = tails;
  if (!all) return null;
  const ownWeight = fading(own.step, visible.step);
  for (let level = SCORE_LEVELS / 2; level < SCORE_LEVELS; level += 1) {
    const [tail, ownTail] = [tails[level], ownTails[level]];
    // A threshold rests on a finding that was dropped there, not on a gap in the record.
    if (!tail || !ownTail || countAt(visible, TABLE.droppedScores + level) === 0) continue;
    // Other repositories' record does not overrule one that keeps such findings itself.
    if (ownWeight * (ownTail.kept - ownTail.dropped) > 1) continue;
    if (supportsHiding(tail, all)) return level;
  }
  return null;
}

function supportsHiding({ kept, dropped, audits }: Tail, all: Tail): boolean {
  const decided = kept + dropped;
  const byChance = all.kept / (all.kept + all.dropped);
  const limit = Math.min(KEPT_AMONG_HIDDEN.limit, SHARE_OF_CHANCE * byChance);
  if (upperBound(kept, decided, KEPT_AMONG_HIDDEN.errors) > limit) return false;
  // Each audit stands for the findings that were hidden beside it and never decided.
  const scored = decided + audits * (AUDIT_EVERY - 1);
  const lost = upperBound(kept, decided, KEPT_LOST.errors) * scored;
  return lost <= KEPT_LOST.limit * (all.kept - kept + lost);
}

function tailsOf(memory: PreferenceMemory): Tail[] {
  const tails: Tail[] = [];
  let tail = { kept: 0, dropped: 0, audits: 0 };
  for (let level = SCORE_LEVELS - 1; level >= 0; level -= 1) {
    tail = {
      kept: tail.kept + countAt(memory, TABLE.keptScores + level),
      dropped: tail.dropped + countAt(memory, TABLE.droppedScores + level),
      audits: tail.audits + countAt(memory, TABLE.auditScores + level),
    };
    tails.push(tail);
  }
  return tails.toReversed();
}

function upperBound(hits: number, trials: number, errors: number): number {
  const squared = errors ** 2;
  const spread = errors * Math.sqrt((hits * (trials - hits)) / trials + squared / 4);
  return (hits + squared / 2 + spread) / (trials + squared);
}
