import type { RunDetail } from "../../contract/api/runs.ts";
import { findingsOfRuns } from "../../findings/list.ts";
import { isOffer } from "../../findings/reconcile.ts";
import type { RunFinding } from "../../findings/store.ts";
import type { Context } from "../../install/operations/context.ts";
import type { Repository } from "../../install/repositories/store.ts";
import { findingView } from "../../learning/verdicts/finding-view.ts";
import { isoTime } from "../../platform/time.ts";
import type { Run } from "../../pulls/runs/store.ts";
import type { PullRow } from "../../pulls/store.ts";
import { toUsd } from "../../spend/money.ts";
import { canRetry } from "../retry-run.ts";

type Listed = { run: Run; pull: PullRow | null };

function wasOffered(link: RunFinding): boolean {
  const { status, runId } = link.finding;
  // One that this run hid is on offer too, once a person has unhidden it.
  return status !== "hidden" && (isOffer(link) || (link.role === "hidden" && runId === link.runId));
}

function runView(
  context: Context,
  repo: string,
  { run, pull }: Listed,
  links: RunFinding[],
): RunDetail {
  return {
    ...run,
    repo,
    title: pull?.title ?? "",
    author: pull?.authorLogin ?? "",
    askedBy: run.askedBy?.login ?? null,
    round: run.status === "failed" ? null : run.round,
    shortfall: run.output?.shortfall ?? null,
    costUsd: toUsd(run.costMicros),
    canRetry: canRetry(run),
    createdAt: isoTime(run.createdAt),
    finishedAt: run.finishedAt === null ? null : isoTime(run.finishedAt),
    findings: links.filter(wasOffered).map(({ finding }) => findingView(context, repo, finding)),
    fixedCount: links.filter(({ role }) => role === "fixed").length,
    touched: links,
  };
}

export async function runViews(
  context: Context,
  repositories: readonly Repository[],
  listed: readonly Listed[],
): Promise<{ views: RunDetail[]; links: Map<string, RunFinding[]> }> {
  const names = new Map(repositories.map(({ id, name }) => [id, name]));
  const ids = listed.map(({ run }) => run.id);
  const links = Map.groupBy(await findingsOfRuns(context.db, ids), ({ runId }) => runId);
  const views = listed.map((each) => {
    const { id, repositoryId } = each.run;
    return runView(context, names.get(repositoryId) ?? "", each, links.get(id) ?? []);
  });
  return { views, links };
}
