import { z } from "zod";

import * as api from "../../../contract/api/learnings.ts";
import { operation } from "../../../install/operations/operation.ts";
import { pageOf, readCursor } from "../../../install/operations/paging.ts";
import * as queries from "../queries.ts";
import { reachOf } from "./reach.ts";
import { viewLearnings } from "./view.ts";

export const listLearnings = operation(
  api.listLearnings,
  { scope: "read" },
  async ({ repo, id: label, cursor, limit, ...filters }, context) => {
    const reach = repo === undefined ? null : await reachOf(context, repo);
    const visible = reach?.sources ?? (await context.visibleRepositories());
    const sources = visible.map(({ id }) => id);
    const found = await queries.listLearnings(context.db, {
      ...filters,
      repositoryIds: reach ? [reach.repository.id] : sources,
      sources,
      id: label === undefined ? undefined : Number(label.slice(1)),
      beforeId: readCursor(z.int(), cursor),
      limit: limit + 1,
    });
    const { rows, nextCursor } = pageOf(found, limit, ({ id }) => id);
    const home = reach?.repository ?? null;
    return { learnings: await viewLearnings(context, { visible, home }, rows), nextCursor };
  },
);
