import type { GateVerdict } from "../../contract/api/gate.ts";
import { findingLabel } from "../../contract/finding-content.ts";
import type { Severity } from "../../contract/vocabulary.ts";
import { countOf } from "../../platform/text/lines.ts";
import type { Baseline } from "../../pulls/baseline.ts";
import type { Run } from "../../pulls/runs/store.ts";
import type { PullRow } from "../../pulls/store.ts";
import type { Finding } from "../store.ts";
import type { GateOverride } from "./store.ts";

export interface GateFacts {
  pull: Pick<PullRow, "headSha" | "baseRef">;
  isExempt: boolean;
  override: GateOverride | undefined;
  baseline: Baseline | undefined;
  /** The latest review of the pull request, however it ended. */
  lastRun: Run | undefined;
  /** Those that are open or staged. */
  standing: readonly Finding[];
  blockOn: readonly Severity[];
}

const MAX_LABELS = 20;

export function letsThrough({ state }: GateVerdict): boolean {
  return state === "passed" || state === "overridden" || state === "exempt";
}

function whyUnreviewed(facts: GateFacts): string | null {
  const { pull, baseline, lastRun } = facts;
  const isOfHead = (read: Pick<Run, "headSha" | "baseRef"> | undefined): boolean =>
    read?.headSha === pull.headSha && read.baseRef === pull.baseRef;
  if (isOfHead(baseline) && baseline?.isComplete) return null;

  const run = isOfHead(lastRun) ? lastRun : undefined;
  if (run?.status === "refused") return `The review of this head was refused. ${run.reason}`;
  if (run?.status === "failed") return `The review of this head failed. ${run.reason}`;
  if (isOfHead(baseline)) {
    return (
      `The review of this head was partial. ${run?.output?.shortfall ?? ""}`.trim() +
      skippedNote(facts)
    );
  }
  return baseline?.headSha === pull.headSha
    ? "This head has not been reviewed against its new base."
    : "This head has not been reviewed. A trusted person can ask for a review in a comment.";
}

function skippedNote({ baseline }: GateFacts): string {
  const count = baseline?.skipped?.length ?? 0;
  return count > 0 ? ` ${countOf(count, "file")} ${count === 1 ? "was" : "were"} skipped.` : "";
}

export function judgeGate(facts: GateFacts): GateVerdict {
  const { isExempt, override, standing, blockOn } = facts;
  const blocking = standing
    .filter(({ severity }) => blockOn.includes(severity))
    .map(({ number }) => number);
  const verdict = (state: GateVerdict["state"], reason: string): GateVerdict => ({
    state,
    reason,
    blocking,
  });

  if (isExempt) return verdict("exempt", "Its author is in `access.gate_exempt`.");
  if (override) return verdict("overridden", `${override.login} overrode it: ${override.reason}`);
  const unreviewed = whyUnreviewed(facts);
  if (unreviewed) return verdict("unreviewed", unreviewed);
  if (blocking.length === 0) {
    return verdict(
      "passed",
      `This head was fully reviewed, and no blocking finding stands.${skippedNote(facts)}`,
    );
  }
  const labels = blocking.slice(0, MAX_LABELS).map(findingLabel).join(", ");
  const more = blocking.length > MAX_LABELS ? " and more" : "";
  return verdict(
    "blocked",
    `${countOf(blocking.length, "blocking finding")}: ${labels}${more}.${skippedNote(facts)}`,
  );
}
