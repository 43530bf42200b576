import type { PullDetail, RunDetail } from "../../../src/contract/api/runs.ts";
import { findingLabel } from "../../../src/contract/finding-content.ts";
import { compareSeverity } from "../../../src/contract/vocabulary.ts";

export type Finding = PullDetail["findings"][number];

export function shortSha(sha: string): string {
  return sha.slice(0, 7);
}

export function isActive({ status }: RunDetail): boolean {
  return status === "queued" || status === "running";
}

export function runName({ verb, round, model }: RunDetail): string {
  if (verb === "describe") return "Description";
  if (verb === "ask") return "Answer";
  if (round === null) return "Review";
  // A run that no model made offers what a person brought back after its round was posted.
  return model === null ? `Round ${round} follow-up` : `Round ${round}`;
}

export function blocksGate({ gate }: PullDetail, { label }: Finding): boolean {
  return gate?.blocking.map(findingLabel).includes(label) ?? false;
}

/** Worst first. */
export function inTriageOrder(findings: readonly Finding[]): Finding[] {
  return findings.toSorted((a, b) => compareSeverity(a.severity, b.severity));
}

/** What posting the run would decide. */
export function offersOf(pull: PullDetail, run: RunDetail | undefined): Finding[] {
  if (run?.status !== "staged") return [];
  const touched = new Set(run.touched.map(({ findingId }) => findingId));
  return inTriageOrder(
    pull.findings.filter(({ id, status }) => status === "staged" && touched.has(id)),
  );
}

export function latestReview({ runs }: PullDetail): RunDetail | undefined {
  return runs.find(({ output }) => output?.verb === "review");
}

/** The run that the URL names, or else the one that a visitor most likely came for. */
export function shownRun(pull: PullDetail, id: string | undefined): RunDetail | undefined {
  return (
    pull.runs.find((run) => run.id === id) ??
    pull.runs.find((run) => offersOf(pull, run).length > 0) ??
    latestReview(pull) ??
    pull.runs[0]
  );
}
