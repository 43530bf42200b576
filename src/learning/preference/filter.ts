import { type Grounds, mayHide } from "../../engine/may-hide.ts";
import { bucketOf, type PreferenceFinding } from "./features.ts";
import { combineMemories, type PreferenceMemory } from "./memory.ts";
import { type PreferenceView, scoreFinding } from "./score.ts";
import { AUDIT_EVERY, earnedThreshold } from "./track-record.ts";

/** Stored with the finding, and handed back with its decision. */
export interface Assessment {
  /** `null` for a finding that the filter may not touch. */
  score: number | null;
  /** An `audit` would have been hidden, and is shown to keep the record honest. */
  choice: "show" | "audit" | "hide";
}

/** Pass as `others` only the memories that this repository is allowed to learn from. */
export function viewFrom(
  own: PreferenceMemory,
  others: Iterable<PreferenceMemory>,
): PreferenceView {
  return { own, visible: combineMemories([own, ...others]) };
}

/** The most that the filter ever reaches, whatever a team has rejected. */
const WIDEST: Grounds = { kind: "memory", blockOn: [], worstRejected: "medium" };

/** The filter as it stands for one review. A finding that `grounds` do not reach is still scored. */
export function preferenceFilter(
  view: PreferenceView,
  grounds: Grounds = WIDEST,
): (finding: PreferenceFinding) => Assessment {
  const threshold = earnedThreshold(view);
  return (finding) => {
    if (!mayHide(finding, WIDEST)) return { score: null, choice: "show" };
    const score = scoreFinding(view, finding);
    const isUnwanted = threshold !== null && score >= threshold;
    if (!isUnwanted || !mayHide(finding, grounds)) return { score, choice: "show" };
    return { score, choice: bucketOf(finding.id, AUDIT_EVERY) === 0 ? "audit" : "hide" };
  };
}
