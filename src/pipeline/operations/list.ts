import { z } from "zod";

import * as api from "../../contract/api/runs.ts";
import { operation } from "../../install/operations/operation.ts";
import { pageOf, readCursor } from "../../install/operations/paging.ts";
import { Fault } from "../../platform/fault.ts";
import { listRuns as queryRuns } from "../../pulls/runs/list.ts";
import { runViews } from "./view.ts";

export const listRuns = operation(
  api.listRuns,
  { scope: "read" },
  async ({ repo, mine, cursor, limit, ...filters }, context) => {
    if (filters.number !== undefined && repo === undefined) {
      throw new Fault("invalid", "number: needs repo");
    }
    const repositories = await context.visibleRepositories(repo);
    const found = await queryRuns(context.db, {
      ...filters,
      repositoryIds: repositories.map(({ id }) => id),
      accountId: mine ? context.actor.account.id : undefined,
      after: readCursor(z.tuple([z.number(), z.string()]), cursor),
      limit: limit + 1,
    });
    const { rows, nextCursor } = pageOf(found, limit, ({ run }) => [run.createdAt, run.id]);
    return { runs: (await runViews(context, repositories, rows)).views, nextCursor };
  },
);
