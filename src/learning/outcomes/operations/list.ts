import { z } from "zod";

import * as api from "../../../contract/api/outcomes.ts";
import { OutcomeKind } from "../../../contract/decision.ts";
import { findingLabel } from "../../../contract/finding-content.ts";
import type { Context } from "../../../install/operations/context.ts";
import { operation } from "../../../install/operations/operation.ts";
import { pageOf, readCursor } from "../../../install/operations/paging.ts";
import { Fault } from "../../../platform/fault.ts";
import { DAY, isoTime, utcDay } from "../../../platform/time.ts";
import { caseLabels } from "../../insights/eval-cases.ts";
import { pullUrl } from "../../verdicts/finding-view.ts";
import type { Outcome } from "../outcome.ts";
import { countOutcomes, listOutcomes as queryOutcomes, mergeOf } from "../store.ts";

interface Filters {
  repo?: string;
  number?: number;
  kind?: OutcomeKind;
  windowDays?: number;
  cursor?: string;
  limit: number;
}

interface Page {
  repositoryIds: number[];
  since: number;
  outcomes: api.OutcomeView[];
  nextCursor: string | null;
}

const Position = z.tuple([z.number(), z.string()]);

function outcomeView(context: Context, repo: string, outcome: Outcome): api.OutcomeView {
  const { pullNumber: number, findingNumber, detail } = outcome;
  const advisories = `${context.install.variables.GITHUB_URL}/${repo}/security/advisories`;
  return {
    ...outcome,
    repo,
    number,
    url:
      number === null
        ? `${advisories}/${encodeURIComponent(detail ?? "")}`
        : pullUrl(context, repo, number),
    finding: findingNumber === null ? null : findingLabel(findingNumber),
    path: outcome.path || null,
    dry: outcome.isDry,
    at: isoTime(outcome.at),
  };
}

async function readPage(context: Context, filters: Filters): Promise<Page> {
  const { repo, number, kind, windowDays, cursor, limit } = filters;
  const repositories = await context.visibleRepositories(repo);
  const names = new Map(repositories.map(({ id, name }) => [id, name]));
  const repositoryIds = [...names.keys()];
  const since = windowDays ? Date.parse(utcDay(Date.now())) - (windowDays - 1) * DAY : 0;
  const found = await queryOutcomes(context.db, {
    repositoryIds,
    number,
    kind,
    since: number === undefined ? since : 0,
    after: readCursor(Position, cursor),
    limit: limit + 1,
  });
  const { rows, nextCursor } = pageOf(found, limit, ({ at, id }) => [at, id]);
  const outcomes = rows.map((row) => outcomeView(context, names.get(row.repositoryId) ?? "", row));
  return { repositoryIds, since, outcomes, nextCursor };
}

export const listOutcomes = operation(
  api.listOutcomes,
  { scope: "read" },
  async (input, context) => {
    const { repo, number, windowDays } = input;
    if (number !== undefined && repo === undefined)
      throw new Fault("invalid", "number: needs repo");
    const { repositoryIds, since, outcomes, nextCursor } = await readPage(context, input);
    const [repositoryId = 0] = repositoryIds;
    const merge =
      number === undefined ? undefined : await mergeOf(context.db, { repositoryId, number });

    const totals = await countOutcomes(context.db, repositoryIds, since);
    const counts = OutcomeKind.options.map((kind) => [kind, totals.get(kind) ?? 0] as const);
    return {
      windowDays,
      counts: api.OutcomeCounts.parse(Object.fromEntries(counts)),
      total: counts.reduce((sum, [, count]) => sum + count, 0),
      dryOutcomes: totals.get("dry") ?? 0,
      merge: merge ? { ...merge, at: isoTime(merge.at) } : null,
      outcomes,
      nextCursor,
    };
  },
);

export const exportEval = operation(api.exportEval, { scope: "read" }, async (input, context) => {
  const { outcomes, nextCursor } = await readPage(context, input);
  const cases = outcomes.flatMap((outcome) => {
    const labels = caseLabels(outcome);
    if (!labels) return [];
    // Nobody saw a dry run's findings, so what happened to their code is no response to them.
    const weak = labels.weak || outcome.dry;
    return weak && !input.weak ? [] : { ...outcome, ...labels, weak, source: outcome.kind };
  });
  return { cases, nextCursor };
});
