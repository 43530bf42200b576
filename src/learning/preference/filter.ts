import { compareSeverity, isProtected } from "../../contract/vocabulary.ts";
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

/** The filter as it stands for one review. */
export function preferenceFilter(view: PreferenceView): (finding: PreferenceFinding) => Assessment {
  const threshold = earnedThreshold(view);
  return (finding) => {
    if (isProtected(finding) || compareSeverity(finding.severity, "medium") < 0) {
      return { score: null, choice: "show" };
    }
    const score = scoreFinding(view, finding);
    if (threshold === null || score < threshold) return { score, choice: "show" };
    return { score, choice: bucketOf(finding.id, AUDIT_EVERY) === 0 ? "audit" : "hide" };
  };
}
