import { type GateCheck, gateCheckOf } from "../../findings/gate/store.ts";
import { type Finding, findingsOfPull } from "../../findings/store.ts";
import { githubCode } from "../../github/code-source.ts";
import { loadPolicy } from "../../guidance/gather.ts";
import { readProfile } from "../../guidance/profile/document.ts";
import { readRevision } from "../../guidance/revisions.ts";
import { type Baseline, latestBaseline } from "../../pulls/baseline.ts";
import type { Head, PullScope } from "../../pulls/scope.ts";
import type { Decision } from "../decisions/decision.ts";
import { byFinding, decisionsOfFindings } from "../decisions/log.ts";
import { leadingVerdict, tallyOf } from "../decisions/tally.ts";
import { type Fate, fatesOf } from "./fate.ts";
import { findingOutcome, isRejection, type Occasion, type Outcome, RATED_UP } from "./outcome.ts";
import { gateRegrets, missCandidates } from "./pull-signals.ts";
import type { Merge } from "./store.ts";

export interface Snapshot {
  merge: Merge;
  fates: Fate[];
  outcomes: Outcome[];
}

function detailOf({ kind }: Fate, decisions: readonly Decision[]): string | null {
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
function restsOnDryRun({ finding, kind }: Fate, decisions: readonly Decision[]): boolean {
  if (finding.postedAt !== null) return false;
  // Only a dry run leaves a finding open that never reached GitHub.
  return !isRejection(kind) || decisions.every(({ isDry }) => isDry);
}

async function findingOutcomes(
  { install }: PullScope,
  occasion: Occasion,
  fates: readonly Fate[],
): Promise<Outcome[]> {
  const ids = fates.map(({ finding }) => finding.id);
  const decisions = byFinding(await decisionsOfFindings(install.db, ids));
  return fates.map((fate) => {
    const { finding, kind } = fate;
    const log = decisions.get(finding.id) ?? [];
    const isDry = occasion.isDry || restsOnDryRun(fate, log);
    const detail = detailOf(fate, log);
    return findingOutcome({ ...occasion, isDry }, finding, kind, detail);
  });
}

async function misses(
  { install, repositoryId }: PullScope,
  occasion: Occasion,
  { files }: Head,
  review: { baseline: Baseline | undefined; findings: readonly Finding[] },
): Promise<Outcome[]> {
  const { baseline, findings } = review;
  if (!baseline) return [];
  const markdown = (await readRevision(install, `profile:${repositoryId}`))?.markdown;
  // A file that no review saw was not missed by one.
  const seen = files.filter(({ path }) => Object.hasOwn(baseline.digests, path));
  return missCandidates(occasion, seen, findings, markdown ? readProfile(markdown) : null);
}

async function regrets(
  scope: PullScope,
  occasion: Occasion,
  fates: readonly Fate[],
  check: GateCheck | undefined,
): Promise<Outcome[]> {
  if (!check || fates.length === 0) return [];
  const { blockOn } = await loadPolicy(scope.install, { ...scope, baseRef: check.baseRef });
  return gateRegrets(occasion, fates, { verdict: check.verdict, blockOn });
}

export async function takeSnapshot(scope: PullScope, head: Head): Promise<Snapshot> {
  const { install, repositoryId, number } = scope;
  const { headSha, baseRef, changedFiles } = head.pull;
  const [findings, baseline, check] = await Promise.all([
    findingsOfPull(install.db, scope),
    latestBaseline(install.db, scope, { orStaged: true }),
    gateCheckOf(install.db, { repositoryId, number, headSha }),
  ]);
  const fates = await fatesOf(findings, head.files, githubCode(scope.client, headSha));

  const at = Date.now();
  const isDry = install.variables.DRY_RUN;
  const occasion = { repositoryId, pullNumber: number, key: "merge", isDry, at };
  const outcomes = [
    ...(await findingOutcomes(scope, occasion, fates)),
    ...(await misses(scope, occasion, head, { baseline, findings })),
    ...(await regrets(scope, occasion, fates, check)),
  ];
  const review = { wasReviewed: baseline !== undefined, gate: check?.verdict.state ?? null };
  const pull = { repositoryId, number, headSha, baseRef, changedFiles };
  return { merge: { ...pull, ...review, findings: fates.length, at }, fates, outcomes };
}
