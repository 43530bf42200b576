import type { GateResult } from "../../contract/api/gate.ts";
import { findingLabel } from "../../contract/finding-content.ts";
import type { Outage, Severity } from "../../contract/vocabulary.ts";
import { countOf } from "../../platform/text/lines.ts";
import { codeSpan } from "../../platform/text/markdown.ts";
import type { Baseline } from "../../pulls/baseline.ts";
import type { Run } from "../../pulls/runs/store.ts";
import type { PullRow } from "../../pulls/store.ts";
import type { Finding } from "../store.ts";
import type { GateOverride } from "./store.ts";
import type { CheckResult } from "./tables.ts";

export interface GateFacts {
  pull: Pick<PullRow, "headSha" | "baseRef" | "authorId" | "authorLogin">;
  isExempt: boolean;
  override: GateOverride | undefined;
  pausedBy?: string;
  baseline: Baseline | undefined;
  /** The latest review of the pull request, however it ended. */
  lastRun: Run | undefined;
  /** What a run on the pull request is waiting for. */
  outage?: Outage;
  /** Those that are open or staged. */
  standing: readonly Finding[];
  blockOn: readonly Severity[];
}

const MAX_LABELS = 20;
const MAX_WARNINGS = 20;

export function letsThrough({ state }: GateResult): boolean {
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
    : `This head has not been reviewed. A trusted person can ask for a review in a comment.${botNote(facts)}`;
}

/** Nobody trusts a bot by default, so each of its pushes would fail in the same way. */
function botNote({ pull: { authorLogin, authorId } }: GateFacts): string {
  if (!authorLogin.endsWith("[bot]")) return "";
  return ` An admin can add ${codeSpan(authorLogin)} (id ${authorId}) to \`access.review_authors\` to have its pull requests reviewed, or to \`access.gate_exempt\` to let them through unreviewed.`;
}

function skippedNote({ baseline }: GateFacts): string {
  const count = baseline?.skipped?.length ?? 0;
  return count > 0 ? ` ${countOf(count, "file")} ${count === 1 ? "was" : "were"} skipped.` : "";
}

function labelsOf(findings: readonly Finding[]): string {
  const labels = findings.slice(0, MAX_LABELS).map(({ number }) => findingLabel(number));
  return labels.join(", ") + (findings.length > MAX_LABELS ? " and more" : "");
}

function unpostedNote(unposted: readonly Finding[], blockingCount: number): string {
  if (unposted.length === 0) return "";
  const which =
    blockingCount > 1 && unposted.length === blockingCount ? "They" : labelsOf(unposted);
  const waits =
    unposted.length === 1 ? "is not posted yet, and waits" : "are not posted yet, and wait";
  return ` ${which} ${waits} in Winnow's dashboard.`;
}

/** For a head whose repository has turned the gate or its reviews off. */
export function turnedOff(setting: "gate" | "mode"): CheckResult {
  const what = setting === "gate" ? "This check is" : "Winnow's reviews are";
  const reason = `${what} turned off for this repository, so nothing was checked.`;
  return { state: "exempt", reason, blocking: [], isOff: true };
}

export function decideGate(facts: GateFacts): CheckResult {
  const { isExempt, override, standing, blockOn, lastRun } = facts;
  const blocking = standing.filter(({ severity }) => blockOn.includes(severity));
  const unposted = blocking.filter(({ status, postedAt }) => status === "staged" || !postedAt);
  const posted = blocking
    .filter((finding) => !unposted.includes(finding))
    .slice(0, MAX_LABELS)
    .map(({ number, title, commentId }) => ({ number, title, commentId }));
  const warnings = lastRun?.given?.warnings.slice(0, MAX_WARNINGS) ?? [];
  const result = (state: GateResult["state"], reason: string): CheckResult => ({
    state,
    reason,
    blocking: blocking.map(({ number }) => number),
    ...(posted.length > 0 && { posted }),
    ...(unposted.length > 0 && { isInDashboard: true }),
    ...(warnings.length > 0 && { warnings }),
  });

  if (isExempt) return result("exempt", "Its author is in `access.gate_exempt`.");
  if (override) return result("overridden", `${override.login} overrode it: ${override.reason}`);
  if (facts.pausedBy) {
    const reason = `${facts.pausedBy} paused the reviews of this pull request. Comment \`/resume\` to have what was missed reviewed.`;
    return { ...result("unreviewed", reason), isPaused: true };
  }
  const unreviewed = whyUnreviewed(facts);
  if (unreviewed && facts.outage) return result("waiting", facts.outage.reason);
  if (unreviewed) return result("unreviewed", unreviewed);
  if (blocking.length === 0) {
    return result(
      "passed",
      `This head was fully reviewed, and no blocking finding stands.${skippedNote(facts)}`,
    );
  }
  const count = countOf(blocking.length, "blocking finding");
  return result(
    "blocked",
    `${count}: ${labelsOf(blocking)}.${unpostedNote(unposted, blocking.length)}${skippedNote(facts)}`,
  );
}
