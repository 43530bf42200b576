import { z } from "zod";

import * as api from "../../../contract/api/insights.ts";
import { findingLabel } from "../../../contract/finding-content.ts";
import type { Context } from "../../../install/operations/context.ts";
import { operation } from "../../../install/operations/operation.ts";
import { pageOf, readCursor } from "../../../install/operations/paging.ts";
import { isoTime } from "../../../platform/time.ts";
import type { Decision } from "../../decisions/decision.ts";
import { recentDecisions } from "../../decisions/log.ts";
import { pullUrl } from "../../verdicts/finding-view.ts";

const Position = z.tuple([z.number(), z.string()]);

function decisionView(context: Context, repo: string, decision: Decision): api.DecisionView {
  const { pullNumber: number, findingNumber } = decision;
  return {
    ...decision,
    at: isoTime(decision.at),
    repo,
    number,
    url: number === null ? null : pullUrl(context, repo, number),
    label: findingNumber === null ? null : findingLabel(findingNumber),
    by: decision.actorLogin,
    dry: decision.isDry,
    imported: decision.isImported,
  };
}

export const listDecisions = operation(
  api.listDecisions,
  { scope: "read" },
  async ({ repo, source, cursor, limit }, context) => {
    const repositories = await context.visibleRepositories(repo);
    const names = new Map(repositories.map(({ id, name }) => [id, name]));
    const found = await recentDecisions(context.db, {
      repositoryIds: [...names.keys()],
      sources: source ? [source] : ["stage", "verdict", "outcome"],
      after: readCursor(Position, cursor),
      limit: limit + 1,
    });
    const { rows, nextCursor } = pageOf(found, limit, ({ at, id }) => [at, id]);
    const decisions = rows.map((row) =>
      decisionView(context, names.get(row.repositoryId) ?? "", row),
    );
    return { decisions, nextCursor };
  },
);
