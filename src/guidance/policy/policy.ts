import type { Policy } from "../../contract/guidance.ts";
import type { Coverage } from "../../contract/run-output.ts";
import type { RepositorySettings } from "../../contract/settings.ts";
import {
  DEFAULT_BLOCK_ON,
  type Category,
  compareSeverity,
  SEVERITIES,
  type Severity,
} from "../../contract/vocabulary.ts";
import { mayHide } from "../../engine/may-hide.ts";
import type { Hiding } from "../../engine/outcome.ts";
import { countOf } from "../../platform/text/lines.ts";
import { pathMatcher } from "../../platform/text/path-matcher.ts";

interface Reported {
  path: string;
  severity: Severity;
  category: Category;
  confidence?: number;
  /** A finding that an earlier step hid takes no room under the caps. */
  hidden?: Hiding | null;
}

export const MAX_SKIP_PATTERNS = 500;
export const MAX_FOCUS_CHARS = 4000;

/** Nobody blocks on high and lets critical through, so a level always includes those above it. */
export function severitiesFrom(named: readonly Severity[]): Severity[] {
  return SEVERITIES.slice(0, SEVERITIES.findLastIndex((it) => named.includes(it)) + 1);
}

/** What a repository's files state wins over its settings. */
export function resolvePolicy(
  settings: Pick<Policy, "minSeverity" | "maxFindings">,
  stated: Partial<Policy> = {},
): Policy {
  return {
    minSeverity: stated.minSeverity ?? settings.minSeverity,
    maxFindings: stated.maxFindings ?? settings.maxFindings,
    maxNits: stated.maxNits ?? 3,
    skip: stated.skip ?? [],
    focus: stated.focus ?? [],
    // A file that asks not to hear of `high` findings is not held up by them either.
    blockOn:
      stated.blockOn ?? (stated.minSeverity === "critical" ? ["critical"] : [...DEFAULT_BLOCK_ON]),
  };
}

function byImportance(a: Reported, b: Reported): number {
  return compareSeverity(a.severity, b.severity) || (b.confidence ?? 0) - (a.confidence ?? 0);
}

/** The changed files that a review did not leave out by policy, whatever Skip matches. */
export function pathsInReview(files: readonly { path: string }[], { skipped }: Coverage): string[] {
  const left = new Set(skipped.filter(({ reason }) => reason === "policy").map(({ path }) => path));
  return files.map(({ path }) => path).filter((path) => !left.has(path));
}

/** For each finding, why the policy hides it, or null. The caps keep the most severe. */
export function applyPolicy(
  policy: Policy,
  findings: readonly Reported[],
  inReview: readonly string[] = [],
): (Hiding | null)[] {
  const isSkipped = pathMatcher(policy.skip);
  let kept = 0;
  let keptNits = 0;

  function objection(finding: Reported): string | null {
    if (isSkipped(finding.path) && !inReview.includes(finding.path)) {
      return "The policy skips this file.";
    }
    if (!mayHide(finding, { kind: "limit", blockOn: policy.blockOn })) return null;
    if (compareSeverity(finding.severity, policy.minSeverity) > 0) {
      return `The policy reports ${policy.minSeverity} and up.`;
    }
    if (finding.severity === "nit" && keptNits >= policy.maxNits) {
      return `The policy allows ${countOf(policy.maxNits, "nit")} in a review.`;
    }
    if (kept < policy.maxFindings) return null;
    return `The policy allows ${countOf(policy.maxFindings, "finding")} in a review.`;
  }

  const hidings: (Hiding | null)[] = findings.map(() => null);
  for (const [index, finding] of [...findings.entries()].sort((a, b) => byImportance(a[1], b[1]))) {
    if (finding.hidden) continue;
    const reason = objection(finding);
    if (reason) {
      hidings[index] = { by: "policy", reason, ref: null };
      continue;
    }
    kept += 1;
    if (finding.severity === "nit") keptNits += 1;
  }
  return hidings;
}

/** The severities that fail a merge, and so may not be hidden. A gate that only advises has none. */
export function enforcedSeverities(
  { gate }: Pick<RepositorySettings, "gate">,
  { blockOn }: Pick<Policy, "blockOn">,
): Severity[] {
  return gate === "enforce" ? blockOn : [];
}
