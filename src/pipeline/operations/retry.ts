import * as api from "../../contract/api/recovery.ts";
import { operation } from "../../install/operations/operation.ts";
import { commit } from "../../platform/database.ts";
import { scopeOfRun } from "../../pulls/lookup.ts";
import { listRuns } from "../../pulls/runs/list.ts";
import { updateRun } from "../../pulls/runs/store.ts";
import { openPullScope } from "../../pulls/scope.ts";
import { retryRun as retry } from "../retry-run.ts";

const MAX_RETRIED_TOGETHER = 100;

export const retryRun = operation(
  api.retryRun,
  { scope: "reviews:write" },
  async ({ runId }, context) => {
    const { scope, run } = await scopeOfRun(context, runId);
    const { account, kind } = context.actor;
    return { runId: await retry(scope, run, { ...account, isAgent: kind === "agent" }) };
  },
);

export const retryRefusedRuns = operation(
  api.retryRefusedRuns,
  { scope: "reviews:write" },
  async ({ repo }, context) => {
    const { install, db, settings } = context;
    const repositories = await context.visibleRepositories(repo);
    const refused = await listRuns(db, {
      repositoryIds: repositories.filter((each) => each.removedAt === null).map(({ id }) => id),
      group: "retryable",
      limit: MAX_RETRIED_TOGETHER,
    });
    const retried = new Map<string, string>();
    for (const { run } of refused) {
      // The newest stands for a pull request's earlier refusals, which would only repeat it.
      const key = [run.repositoryId, run.number, run.verb].join();
      const retriedAs = retried.get(key);
      if (retriedAs) {
        await commit(db, [updateRun(db, run.id, { retriedAs })]);
        continue;
      }
      const repository = await context.repositoryById(run.repositoryId, "No such run.");
      const scope = await openPullScope(install, settings, repository, run.number);
      retried.set(key, await retry(scope, run, run.askedBy));
    }
    return { retried: retried.size };
  },
);
