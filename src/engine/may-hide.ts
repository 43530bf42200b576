import {
  type Category,
  compareSeverity,
  isProtected,
  type Severity,
} from "../contract/vocabulary.ts";

export interface Graded {
  severity: Severity;
  category?: Category;
}

/** The grounds on which a step wants to hide, merge or lower a finding. */
export type Grounds =
  /** `other` takes its place on this pull request: a duplicate, or the finding it continues. */
  | { kind: "merge"; other: Graded }
  /** A person rejected this very complaint, as `rejected`, on another pull request. */
  | { kind: "rejection"; rejected: Graded }
  /**
   * Something was learned from other findings: a verdict, a learning, the preference filter.
   * `worstRejected` is left out for what a person wrote, which rests on no rejection.
   */
  | { kind: "memory"; blockOn: readonly Severity[]; worstRejected?: Severity }
  /** The judge, having read the code, finds that its harm is less than its severity says. */
  | { kind: "overstated" }
  /** A threshold, a cap or what the skill leaves alone, which any writer or token may set. */
  | { kind: "limit"; blockOn: readonly Severity[] };

function isWorse(severity: Severity, than: Severity): boolean {
  return compareSeverity(severity, than) < 0;
}

/**
 * The one rule for what may be hidden, merged or lowered. Nothing reaches a finding that is worse
 * than what was rejected, and only a person's rejection of the finding itself clears the gate.
 * A finding that is untrue of the code, or whose code is gone, needs no grounds, and one that the
 * code shows to be overstated stays in view at its true severity.
 */
export function mayHide(finding: Graded, grounds: Grounds): boolean {
  const { severity } = finding;
  if (isProtected(finding) && !(grounds.kind === "merge" && isProtected(grounds.other))) {
    return false;
  }
  switch (grounds.kind) {
    case "merge":
      return !isWorse(severity, grounds.other.severity);
    case "rejection":
      return !isWorse(severity, grounds.rejected.severity);
    case "memory":
      if (isWorse(severity, grounds.worstRejected ?? severity)) return false;
      return !grounds.blockOn.includes(severity);
    case "overstated":
      return true;
    case "limit":
      return !grounds.blockOn.includes(severity);
  }
}
