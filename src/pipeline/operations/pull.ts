import * as api from "../../contract/api/runs.ts";
import { measureAgreement } from "../../findings/agreement.ts";
import { gateModeOf, evaluateGate } from "../../findings/gate/refresh.ts";
import { gateCheckOf } from "../../findings/gate/store.ts";
import { findingsOfPull, type RunFinding } from "../../findings/store.ts";
import { listChangedFiles } from "../../github/pulls.ts";
import { operation } from "../../install/operations/operation.ts";
import { conversationsOf } from "../../learning/replies/conversation.ts";
import { pullUrl, ratedFindings } from "../../learning/verdicts/finding-view.ts";
import { Fault } from "../../platform/fault.ts";
import { isoTime } from "../../platform/time.ts";
import { requirePull, scopeOf } from "../../pulls/lookup.ts";
import { pauseOf } from "../../pulls/pause.ts";
import { listRuns } from "../../pulls/runs/list.ts";
import type { Run } from "../../pulls/runs/store.ts";
import type { PullScope } from "../../pulls/scope.ts";
import { type PullRow, storedPull } from "../../pulls/store.ts";
import { toUsd } from "../../spend/money.ts";
import { trackToHead } from "../verbs/review/compose.ts";
import { runViews } from "./view.ts";

const MAX_RUNS = 50;

function agreementOf(
  runs: readonly Run[],
  links: Map<string, RunFinding[]>,
): { counts: Map<string, number>; confirmedShare: number | null } {
  const reviews = runs.flatMap(({ id, round, headSha, skill, model, effort }) => {
    if (round === null || !headSha || !skill || !model || !effort) return [];
    const findings = (links.get(id) ?? []).flatMap(({ raised, role, findingId }) =>
      raised && role !== "hidden" ? [{ ...raised, findingId }] : [],
    );
    return [{ headSha, skill, model, effort, findings }];
  });
  const counts = new Map<string, number>();
  for (const [{ findingId }, count] of measureAgreement(reviews).independent) {
    counts.set(findingId, Math.max(count, counts.get(findingId) ?? 0));
  }
  const latest = reviews.filter(({ headSha }) => headSha === reviews[0]?.headSha);
  const configurations = new Set(latest.map((run) => [run.skill, run.model, run.effort].join()));
  const confirmedShare = configurations.size > 1 ? measureAgreement(latest).confirmedShare : null;
  return { counts, confirmedShare };
}

/** What GitHub was last told, so that the page needs no request to it. A dry run tells it nothing. */
async function gateOf(scope: PullScope, pull: PullRow): Promise<api.PullDetail["gate"]> {
  const mode = gateModeOf(scope.repositorySettings);
  if (mode === null) return null;
  const stored = await gateCheckOf(scope.install.db, pull);
  if (stored) return { ...stored.result, mode };
  const canJudge = pull.state === "open" && scope.repository.removedAt === null;
  return canJudge ? { ...(await evaluateGate(scope, pull)), mode } : null;
}

export const getPull = operation(api.getPull, { scope: "read" }, async (input, context) => {
  const { db } = context;
  const scope = await scopeOf(context, input);
  const { repository, number } = scope;
  const repo = repository.name;
  const pull = await storedPull(db, scope);
  if (!pull) throw new Fault("not_found", `Winnow has not seen pull request ${number} of ${repo}.`);

  const listed = await listRuns(db, { repositoryIds: [repository.id], number, limit: MAX_RUNS });
  const runs = listed.map(({ run }) => run);
  const { views, links } = await runViews(context, [repository], listed);
  const { counts, confirmedShare } = agreementOf(runs, links);
  const stored = await findingsOfPull(db, scope);
  const [findings, conversations, pause] = await Promise.all([
    ratedFindings(context, [repository], stored),
    conversationsOf(db, scope, stored),
    pauseOf(db, scope),
  ]);
  return {
    ...pull,
    repo,
    author: { id: pull.authorId, login: pull.authorLogin },
    url: pullUrl(context, repo, number),
    costUsd: toUsd(runs.reduce((sum, run) => sum + run.costMicros, 0)),
    gate: await gateOf(scope, pull),
    paused: pause
      ? { by: { id: pause.authorId, login: pause.authorLogin }, at: isoTime(pause.at) }
      : null,
    runs: views,
    findings: findings.map((finding) => ({
      ...finding,
      independent: counts.get(finding.id) ?? 1,
      conversation: conversations.get(finding.id) ?? [],
    })),
    confirmedShare,
  };
});

export const getPullDiff = operation(api.getPullDiff, { scope: "read" }, async (input, context) => {
  const scope = await scopeOf(context, input);
  const pull = await requirePull(scope);
  const [findings, files] = await Promise.all([
    findingsOfPull(context.db, scope),
    listChangedFiles(scope.client, scope.number),
  ]);
  const standing = findings.filter(({ status }) => status === "staged" || status === "open");
  const places = await trackToHead(scope, standing, { pull, files });
  const paths = new Set([...findings, ...places].map(({ path }) => path));
  return { headSha: pull.headSha, files: files.filter(({ path }) => paths.has(path)), places };
});
