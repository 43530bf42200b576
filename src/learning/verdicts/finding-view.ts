import type { FindingView, RatedFinding } from "../../contract/api/findings.ts";
import { findingLabel } from "../../contract/finding-content.ts";
import type { VerdictView } from "../../contract/verdict.ts";
import { isProtected } from "../../contract/vocabulary.ts";
import { revisionOf } from "../../findings/identity.ts";
import type { Finding } from "../../findings/store.ts";
import type { Context } from "../../install/operations/context.ts";
import type { Repository } from "../../install/repositories/store.ts";
import { isoTime } from "../../platform/time.ts";
import type { Decision } from "../decisions/decision.ts";
import { byFinding, decisionsOfFindings } from "../decisions/log.ts";
import { tallyOf } from "../decisions/tally.ts";
import { disputeOf } from "./dispute.ts";

export function verdictViews(finding: Finding, log: readonly Decision[]): VerdictView[] {
  return tallyOf(log).verdicts.map((verdict) => ({
    id: verdict.id,
    raterId: verdict.actorId,
    login: verdict.actorLogin,
    countsAs: verdict.authority,
    rating: verdict.kind === "up" ? "up" : "down",
    reason: verdict.reason,
    note: verdict.note,
    inferred: verdict.isInferred,
    at: isoTime(verdict.at),
    dispute: disputeOf(finding, log, verdict),
  }));
}

export function pullUrl({ install }: Context, repo: string, number: number): string {
  return `${install.variables.GITHUB_URL}/${repo}/pull/${number}`;
}

export function findingView(context: Context, repo: string, finding: Finding): FindingView {
  const { pullNumber, commentId, postedAt } = finding;
  return {
    ...finding,
    label: findingLabel(finding.number),
    repo,
    number: pullNumber,
    revision: revisionOf(finding),
    isProtected: isProtected(finding),
    url:
      commentId === null ? null : `${pullUrl(context, repo, pullNumber)}#discussion_r${commentId}`,
    postedAt: postedAt === null ? null : isoTime(postedAt),
    createdAt: isoTime(finding.createdAt),
  };
}

/** As `findingView`, with the verdicts on each. */
export async function ratedFindings(
  context: Context,
  repositories: readonly Repository[],
  findings: readonly Finding[],
): Promise<RatedFinding[]> {
  const names = new Map(repositories.map(({ id, name }) => [id, name]));
  const ids = findings.map(({ id }) => id);
  const logs = byFinding(await decisionsOfFindings(context.db, ids));
  return findings.map((finding) => ({
    ...findingView(context, names.get(finding.repositoryId) ?? "", finding),
    verdicts: verdictViews(finding, logs.get(finding.id) ?? []),
  }));
}
