import { featuresOf, type PreferenceFinding } from "./features.ts";
import { countAt, fading, type PreferenceMemory, SCORE_LEVELS, TABLE } from "./memory.ts";

/** Added to both of a feature's counts, so that a rare one says little. */
const SMOOTHING = 2;
/** Beyond its place in the sum of all repositories. */
const OWN_EXTRA_WEIGHT = 0.5;
const LEVELS_PER_UNIT = 20;
/** Scores reach half their size when the rarer outcome has this many features: some five findings. */
const HALF_CONFIDENCE = 130;

/** The memory that one repository's findings are judged by. */
export interface PreferenceView {
  own: PreferenceMemory;
  /** Everything that the repository may learn from. It includes `own`. */
  visible: PreferenceMemory;
}

/** Naive Bayes over hashed features: the higher, the more it resembles what the team dropped. */
export function scoreFinding({ own, visible }: PreferenceView, finding: PreferenceFinding): number {
  const ownWeight = OWN_EXTRA_WEIGHT * fading(own.step, visible.step);
  function count(cell: number): number {
    return countAt(visible, cell) + ownWeight * countAt(own, cell);
  }

  // Scaling the two sides to one size keeps a team's overall strictness out of the score.
  const [kept, dropped] = [count(TABLE.keptTotal) + 1, count(TABLE.droppedTotal) + 1];
  const [keptScale, droppedScale] = [(kept + dropped) / kept, (kept + dropped) / dropped];
  const features = featuresOf(finding);
  let logOdds = 0;
  for (const feature of features) {
    logOdds += Math.log(
      (count(TABLE.droppedFeatures + feature) * droppedScale + SMOOTHING) /
        (count(TABLE.keptFeatures + feature) * keptScale + SMOOTHING),
    );
  }
  // Words are far from independent: a plain sum would make every long finding look certain.
  const lean = logOdds / Math.sqrt(features.length);
  // With only one outcome seen, everything resembles it, and such scores would spoil the record.
  const rarer = Math.min(kept, dropped);
  const level = SCORE_LEVELS / 2 + (LEVELS_PER_UNIT * lean * rarer) / (rarer + HALF_CONFIDENCE);
  return Math.min(SCORE_LEVELS - 1, Math.max(0, Math.floor(level)));
}
