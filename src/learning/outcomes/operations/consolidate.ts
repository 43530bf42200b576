import * as api from "../../../contract/api/outcomes.ts";
import { learningLabel } from "../../../contract/learning.ts";
import { operation } from "../../../install/operations/operation.ts";
import { consolidate } from "../consolidate.ts";
import { WINDOW } from "../patterns.ts";
import { listOutcomes } from "../store.ts";

const MAX_OUTCOMES_WEIGHED = 5000;

export const consolidateOutcomes = operation(
  api.consolidateOutcomes,
  { scope: "reviews:write" },
  async ({ repo }, context) => {
    const repositoryIds = (await context.visibleRepositories(repo)).map(({ id }) => id);
    const query = { repositoryIds, since: Date.now() - WINDOW, limit: MAX_OUTCOMES_WEIGHED };
    const paths = (await listOutcomes(context.db, query)).map(({ path }) => path);
    const created = await consolidate(context.install, context.settings, paths);

    // Other repositories' outcomes are weighed too, and what they teach is not everyone's to see.
    const names = new Map((await context.visibleRepositories()).map(({ id, name }) => [id, name]));
    const learnings = created
      .filter(({ origins }) => origins.every((id) => names.has(id)))
      .map((learning) => ({
        ...learning,
        id: learningLabel(learning.id),
        repos: learning.origins.flatMap((id) => names.get(id) ?? []),
      }));
    return { outcomes: paths.length, created: learnings.length, learnings };
  },
);
