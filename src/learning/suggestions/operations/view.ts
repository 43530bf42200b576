import type { Backtest, DecidedFindingView } from "../../../contract/api/backtest.ts";
import type { Cluster, Suggestion } from "../../../contract/api/suggestions.ts";
import { findingLabel } from "../../../contract/finding-content.ts";
import type { Context } from "../../../install/operations/context.ts";
import type { Repository } from "../../../install/repositories/store.ts";
import { countOf } from "../../../platform/text/lines.ts";
import { isoTime } from "../../../platform/time.ts";
import type { Decided } from "../../decisions/decided.ts";
import { pullUrl } from "../../verdicts/finding-view.ts";
import { backtest, type BacktestResult, readPast } from "../backtest.ts";
import { countPullRequests, repositoriesOf } from "../clusters.ts";
import { draftStateOf, readDrafts } from "../drafts.ts";
import type { Surveyed } from "../survey.ts";
import { destinationFinder } from "./destination.ts";

/** A request, with the repositories that evidence may come from. */
export interface Viewer extends Context {
  repositories: Repository[];
  repositoryIds: number[];
}

export async function openViewer(context: Context, only?: string): Promise<Viewer> {
  const repositories = await context.visibleRepositories(only);
  return { ...context, repositories, repositoryIds: repositories.map(({ id }) => id) };
}

export function sourcesOf({ repositories }: Viewer, { members }: Surveyed): Repository[] {
  const ids = repositoriesOf(members);
  return repositories.filter(({ id }) => ids.includes(id));
}

function findingView(viewer: Viewer, finding: Decided): DecidedFindingView {
  const repo = viewer.repositories.find(({ id }) => id === finding.repositoryId)?.name ?? "";
  const number = finding.pullNumber ?? 0;
  return {
    ...finding,
    id: finding.findingId,
    label: finding.findingNumber === null ? null : findingLabel(finding.findingNumber),
    repo,
    number,
    url: pullUrl(viewer, repo, number),
    outcome: finding.standing,
    dry: finding.isDry,
    imported: finding.isImported,
    decidedAt: isoTime(finding.at),
  };
}

export function backtestView(viewer: Viewer, result: BacktestResult): Backtest {
  const findings = result.examples.map((finding) => findingView(viewer, finding));
  return { ...result, estimate: true, findings };
}

export function isOpen({ qualifies, dismissals }: Surveyed): boolean {
  return qualifies && dismissals.length === 0;
}

export function clusterView(viewer: Viewer, cluster: Surveyed): Cluster {
  const { signature, outcome, members, typical, rule } = cluster;
  const [dismissal] = cluster.dismissals;
  const pullRequests = countPullRequests(cluster);
  const names = sourcesOf(viewer, cluster).map(({ name }) => name);
  const evidence =
    `${outcome === "dropped" ? "Dropped" : "Edited"} ${countOf(members.length, "time")} ` +
    `on ${countOf(pullRequests, "pull request")} in ${new Intl.ListFormat("en-GB").format(names)}.`;
  return {
    signature,
    outcome,
    status: cluster.promotion ? "promoted" : "rolling",
    gist: typical.gist,
    severity: typical.severity,
    folder: typical.folder,
    evidence,
    count: members.length,
    pullRequests,
    findings: members.toReversed().map((member) => findingView(viewer, member)),
    rule,
    suggested: isOpen(cluster),
    dismissed: dismissal ? { ...dismissal, at: isoTime(dismissal.at) } : null,
  };
}

/** Reads once what these clusters' views need, and gives the function that makes each. */
export async function suggestionViews(
  viewer: Viewer,
  clusters: readonly Surveyed[],
): Promise<(cluster: Surveyed) => Promise<Suggestion>> {
  const signatures = clusters.flatMap((cluster) => cluster.signatures);
  const [drafts, past] = await Promise.all([
    readDrafts(viewer.db, signatures),
    clusters.length > 0 ? readPast(viewer.db, viewer.repositoryIds) : [],
  ]);
  const destinationOf = destinationFinder(viewer);
  return async (cluster) => {
    const { skill, typical } = cluster;
    const state = draftStateOf(drafts, cluster.signatures, repositoriesOf(cluster.members));
    const reached = past.filter(
      ({ repositoryId }) => skill.overrideOf === null || skill.overrideOf === repositoryId,
    );
    const result = state.draft
      ? backtest(reached, state.draft.text)
      : backtest(reached, typical.gist, typical.folder);
    return {
      ...clusterView(viewer, cluster),
      ...state,
      ...(await destinationOf(skill, sourcesOf(viewer, cluster))),
      backtest: backtestView(viewer, result),
    };
  };
}
