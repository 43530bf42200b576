import type { GateResult } from "../../contract/api/gate.ts";
import { findingLabel } from "../../contract/finding-content.ts";
import type { Profile } from "../../contract/guidance.ts";
import type { Severity } from "../../contract/vocabulary.ts";
import { isSensitivePath } from "../../engine/risk.ts";
import { letsThrough } from "../../findings/gate/result.ts";
import { type GateCheck, gateCheckOf } from "../../findings/gate/store.ts";
import { type Finding, findingsOfPull } from "../../findings/store.ts";
import { githubCode } from "../../github/code-source.ts";
import { loadPolicy } from "../../guidance/gather.ts";
import { readProfile } from "../../guidance/profile/document.ts";
import { readRevision } from "../../guidance/revisions.ts";
import type { ChangedFile } from "../../platform/diff/changed-file.ts";
import { shorten } from "../../platform/text/lines.ts";
import { pathMatcher } from "../../platform/text/path-matcher.ts";
import { type Baseline, latestBaseline } from "../../pulls/baseline.ts";
import type { Head, PullScope } from "../../pulls/scope.ts";
import type { Decision } from "../decisions/decision.ts";
import { byFinding, decisionsOfFindings } from "../decisions/log.ts";
import { leadingVerdict, tallyOf } from "../decisions/tally.ts";
import { type MergeResult, mergeResults } from "./merge-result.ts";
import {
  BLOCKED_ON_NOISE,
  findingOutcome,
  isRejection,
  MERGE_KEY,
  newOutcome,
  type Outcome,
  type OutcomeEvent,
  PASSED_CRITICAL,
  RATED_UP,
} from "./outcome.ts";
import type { Merge } from "./store.ts";

const MAX_MISSES = 20;

/** The sensitive or profiled files that drew no finding. Profiled ones come first. */
function missCandidates(
  event: OutcomeEvent,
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
    return newOutcome(event, { kind: "agent_miss", path, summary });
  });
}

/** The gate turns green as findings are dismissed, so what it blocked on is read from them. */
function gateRegrets(
  event: OutcomeEvent,
  results: readonly MergeResult[],
  gate: { result: GateResult; blockOn: readonly Severity[] },
): Outcome[] {
  const critical = results.filter(
    ({ finding, kind }) => kind === "unaddressed" && finding.severity === "critical",
  );
  if (letsThrough(gate.result) && critical.length > 0) {
    return critical.map(({ finding }) =>
      findingOutcome(event, finding, "gate_regret", PASSED_CRITICAL),
    );
  }
  const blocking = results.filter(({ finding }) => gate.blockOn.includes(finding.severity));
  const wasAllNoise = blocking.length > 0 && blocking.every(({ kind }) => isRejection(kind));
  if (!wasAllNoise || gate.result.state === "exempt") return [];
  const labels = blocking.map(({ finding }) => findingLabel(finding.number)).join(", ");
  const summary = shorten(`The gate blocked only on findings that were rejected: ${labels}.`, 300);
  return [newOutcome(event, { kind: "gate_regret", detail: BLOCKED_ON_NOISE, summary })];
}

export interface Snapshot {
  merge: Merge;
  results: MergeResult[];
  outcomes: Outcome[];
}

function detailOf({ kind }: MergeResult, decisions: readonly Decision[]): string | null {
  const verdict = leadingVerdict(tallyOf(decisions));
  if (isRejection(kind)) return verdict?.kind === "down" ? verdict.reason : null;
  if (kind !== "unaddressed") return null;
  if (verdict?.kind === "up") return RATED_UP;
  const thread = decisions
    .filter((decision) => decision.kind.startsWith("thread_"))
    .toSorted((a, b) => a.at - b.at);
  return thread.at(-1)?.kind === "thread_resolved" ? "thread_resolved" : null;
}

/** A pilot's pull request may be merged after the install has gone live. */
function restsOnDryRun({ finding, kind }: MergeResult, decisions: readonly Decision[]): boolean {
  if (finding.postedAt !== null) return false;
  // Only a dry run leaves a finding open that never reached GitHub.
  return !isRejection(kind) || decisions.every(({ isDry }) => isDry);
}

async function findingOutcomes(
  { install }: PullScope,
  event: OutcomeEvent,
  results: readonly MergeResult[],
): Promise<Outcome[]> {
  const ids = results.map(({ finding }) => finding.id);
  const decisions = byFinding(await decisionsOfFindings(install.db, ids));
  return results.map((result) => {
    const { finding, kind } = result;
    const log = decisions.get(finding.id) ?? [];
    const isDry = event.isDry || restsOnDryRun(result, log);
    const detail = detailOf(result, log);
    return findingOutcome({ ...event, isDry }, finding, kind, detail);
  });
}

async function missCandidatesOf(
  { install, repositoryId }: PullScope,
  event: OutcomeEvent,
  { files }: Head,
  review: { baseline: Baseline | undefined; findings: readonly Finding[] },
): Promise<Outcome[]> {
  const { baseline, findings } = review;
  if (!baseline) return [];
  const markdown = (await readRevision(install, `profile:${repositoryId}`))?.markdown;
  // A file that no review saw was not missed by one.
  const seen = files.filter(({ path }) => Object.hasOwn(baseline.digests, path));
  return missCandidates(event, seen, findings, markdown ? readProfile(markdown) : null);
}

async function gateOutcomes(
  scope: PullScope,
  event: OutcomeEvent,
  results: readonly MergeResult[],
  check: GateCheck | undefined,
): Promise<Outcome[]> {
  if (!check || check.result.isOff || results.length === 0) return [];
  const { blockOn } = await loadPolicy(scope.install, { ...scope, baseRef: check.baseRef });
  return gateRegrets(event, results, { result: check.result, blockOn });
}

export async function takeSnapshot(scope: PullScope, head: Head): Promise<Snapshot> {
  const { install, repositoryId, number } = scope;
  const { headSha, baseRef, changedFiles } = head.pull;
  const [findings, baseline, check] = await Promise.all([
    findingsOfPull(install.db, scope),
    latestBaseline(install.db, scope, { orStaged: true }),
    gateCheckOf(install.db, { repositoryId, number, headSha }),
  ]);
  const results = await mergeResults(findings, head.files, githubCode(scope.client, headSha));

  const at = Date.now();
  const isDry = install.variables.DRY_RUN;
  const event = { repositoryId, pullNumber: number, key: MERGE_KEY, isDry, at };
  const outcomes = [
    ...(await findingOutcomes(scope, event, results)),
    ...(await missCandidatesOf(scope, event, head, { baseline, findings })),
    ...(await gateOutcomes(scope, event, results, check)),
  ];
  const review = { wasReviewed: baseline !== undefined, gate: check?.result.state ?? null };
  const pull = { repositoryId, number, headSha, baseRef, changedFiles };
  return { merge: { ...pull, ...review, findings: results.length, at }, results, outcomes };
}
