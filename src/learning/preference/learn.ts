import { isProtected } from "../../contract/vocabulary.ts";
import { featuresOf, type PreferenceFinding } from "./features.ts";
import type { Assessment } from "./filter.ts";
import { addAt, advance, fading, type PreferenceMemory, TABLE } from "./memory.ts";

/** Every finding teaches about as much as one with this many features, whatever its length. */
const TYPICAL_FEATURES = 30;
/** Keeps a finding of two or three words from counting tenfold. */
const PADDING = 5;

export interface TrainingExample {
  finding: PreferenceFinding;
  /** What the filter said before the decision was known. A finding it never saw has none. */
  assessment?: Assessment;
  outcome: "kept" | "dropped";
  /** The decision's number in the install: one more than the highest `step` of any memory. */
  step: number;
}

/** Adds one decision, in place, to each of the memories. */
export function learn(example: TrainingExample, ...memories: PreferenceMemory[]): void {
  apply(example, 1, memories);
}

/** Takes back an example, given exactly as it was learned. To change a verdict, learn it anew. */
export function unlearn(example: TrainingExample, ...memories: PreferenceMemory[]): void {
  apply(example, -1, memories);
}

function apply(example: TrainingExample, sign: 1 | -1, memories: PreferenceMemory[]): void {
  if (isProtected(example.finding)) return;
  const { outcome, assessment, step } = example;
  const features = featuresOf(example.finding);
  const share = TYPICAL_FEATURES / (features.length + PADDING);
  for (const memory of memories) {
    advance(memory, step);
    const weight = sign * fading(step, memory.step);
    const table = TABLE[`${outcome}Features`];
    for (const feature of features) addAt(memory, table + feature, weight * share);
    addAt(memory, TABLE[`${outcome}Total`], weight * share * features.length);

    if (!assessment || assessment.score === null) continue;
    addAt(memory, TABLE[`${outcome}Scores`] + assessment.score, weight);
    if (assessment.choice !== "audit") continue;
    addAt(memory, TABLE.auditScores + assessment.score, weight);
    memory.audits.decided += sign;
    if (outcome === "kept") memory.audits.kept += sign;
  }
}
