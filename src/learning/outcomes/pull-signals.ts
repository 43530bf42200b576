import type { GateVerdict } from "../../contract/api/gate.ts";
import { findingLabel } from "../../contract/finding-content.ts";
import type { Profile } from "../../contract/guidance.ts";
import type { Severity } from "../../contract/vocabulary.ts";
import { isSensitivePath } from "../../engine/risk.ts";
import { letsThrough } from "../../findings/gate/verdict.ts";
import type { Finding } from "../../findings/store.ts";
import type { ChangedFile } from "../../platform/diff/changed-file.ts";
import { shorten } from "../../platform/text/lines.ts";
import { pathMatcher } from "../../platform/text/path-matcher.ts";
import type { Fate } from "./fate.ts";
import {
  BLOCKED_ON_NOISE,
  findingOutcome,
  isRejection,
  newOutcome,
  type Occasion,
  type Outcome,
  PASSED_CRITICAL,
} from "./outcome.ts";

const MAX_MISSES = 20;

/** The sensitive or profiled files that drew no finding. Profiled ones come first. */
export function missCandidates(
  occasion: Occasion,
  files: readonly ChangedFile[],
  findings: readonly Finding[],
  profile: Profile | null,
): Outcome[] {
  const globs = [...(profile?.critical_paths ?? []), ...(profile?.risk_paths ?? [])];
  const isProfiled = pathMatcher(globs.map(({ glob }) => glob));
  const flagged = new Set(findings.filter((f) => f.status !== "hidden").map(({ path }) => path));
  const quiet = files
    .filter(({ status, additions, deletions }) => status !== "removed" && additions + deletions > 0)
    .filter(({ path, previousPath }) => !flagged.has(path) && !flagged.has(previousPath ?? path))
    .map(({ path }) => path);
  const paths = new Set([...quiet.filter(isProfiled), ...quiet.filter(isSensitivePath)]);
  return [...paths].slice(0, MAX_MISSES).map((path) => {
    const summary = `A ${isProfiled(path) ? "profiled" : "sensitive"} file changed and drew no finding.`;
    return newOutcome(occasion, { kind: "agent_miss", path, summary });
  });
}

/** The gate turns green as findings are dismissed, so what it blocked on is read from them. */
export function gateRegrets(
  occasion: Occasion,
  fates: readonly Fate[],
  gate: { verdict: GateVerdict; blockOn: readonly Severity[] },
): Outcome[] {
  const critical = fates.filter(
    ({ finding, kind }) => kind === "unaddressed" && finding.severity === "critical",
  );
  if (letsThrough(gate.verdict) && critical.length > 0) {
    return critical.map(({ finding }) =>
      findingOutcome(occasion, finding, "gate_regret", PASSED_CRITICAL),
    );
  }
  const blocking = fates.filter(({ finding }) => gate.blockOn.includes(finding.severity));
  const wasAllNoise = blocking.length > 0 && blocking.every(({ kind }) => isRejection(kind));
  if (!wasAllNoise || gate.verdict.state === "exempt") return [];
  const labels = blocking.map(({ finding }) => findingLabel(finding.number)).join(", ");
  const summary = shorten(`The gate blocked only on findings that were rejected: ${labels}.`, 300);
  return [newOutcome(occasion, { kind: "gate_regret", detail: BLOCKED_ON_NOISE, summary })];
}
