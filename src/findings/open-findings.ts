import type { PullDetail } from "../contract/api/runs.ts";
import type { ToFix } from "./publish/fix-prompt.ts";

type Listed = Omit<ToFix, "number"> & { label: string; status: string };

export function isStanding({ status }: Pick<Listed, "status">): boolean {
  return status === "open" || status === "staged";
}

/** The API's `number` is the pull request's, so a finding's own is read from its label. */
export function toFix(findings: readonly Listed[]): ToFix[] {
  return findings
    .filter(isStanding)
    .map((finding) => ({ ...finding, number: Number(finding.label.slice(1)) }));
}

/** Why a pull request's findings may not be all that there are, or null. */
export function reviewCaveat({ runs, headSha }: PullDetail): string | null {
  const reviews = runs.filter(({ verb }) => verb === "review");
  const latest = reviews.find(({ status, round }) => status !== "skipped" || round !== null);
  if (!latest) return "It has not been reviewed.";
  if (latest.status === "queued" || latest.status === "running") return "A review is under way.";
  if (latest.round === null) return `Its last review did not finish. ${latest.reason ?? ""}`.trim();
  if (latest.shortfall !== null) return `Its last review was partial. ${latest.shortfall}`;
  // A rebase leaves a skipped run on the new head, for which the last review holds.
  const isCurrent = reviews.some((run) => run.headSha === headSha);
  return isCurrent ? null : "Its latest commits have not been reviewed.";
}
