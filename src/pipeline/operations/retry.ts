import * as api from "../../contract/api/recovery.ts";
import type { Context } from "../../install/operations/context.ts";
import { operation } from "../../install/operations/operation.ts";
import { commit } from "../../platform/database.ts";
import { Fault } from "../../platform/fault.ts";
import type { Ask } from "../../pulls/ask.ts";
import { scopeOfRun } from "../../pulls/lookup.ts";
import { listRuns } from "../../pulls/runs/list.ts";
import { updateRun } from "../../pulls/runs/store.ts";
import { openPullScope } from "../../pulls/scope.ts";
import { retryRun as retry } from "../retry-run.ts";

const MAX_RETRIED_TOGETHER = 100;

function askerOf({ actor: { account, kind } }: Context): Ask["by"] {
  return { ...account, isAgent: kind === "agent" };
}

export const retryRun = operation(
  api.retryRun,
  { scope: "reviews:write" },
  async ({ runId }, context) => {
    const { scope, run } = await scopeOfRun(context, runId);
    return { runId: await retry(scope, run, askerOf(context)) };
  },
);

async function retryGroup(
  context: Context,
  repo: string | undefined,
  group: "retryable" | "failed",
): Promise<{ retried: number }> {
  const { install, db, settings } = context;
  const repositories = await context.visibleRepositories(repo);
  const listed = await listRuns(db, {
    repositoryIds: repositories.filter((each) => each.removedAt === null).map(({ id }) => id),
    group,
    limit: MAX_RETRIED_TOGETHER,
  });
  const retried = new Map<string, string>();
  for (const { run } of listed) {
    // The newest stands for a pull request's earlier runs, which would only repeat it.
    const key = [run.repositoryId, run.number, run.verb].join();
    const retriedAs = retried.get(key);
    if (retriedAs) {
      await commit(db, [updateRun(db, run.id, { retriedAs })]);
      continue;
    }
    const repository = await context.repositoryById(run.repositoryId, "No such run.");
    const scope = await openPullScope(install, settings, repository, run.number);
    try {
      retried.set(key, await retry(scope, run, askerOf(context)));
    } catch (error) {
      // One pull request that is busy, or has moved on, must not keep the others waiting.
      if (!(error instanceof Fault) || error.code !== "conflict") throw error;
    }
  }
  return { retried: retried.size };
}

export const retryRefusedRuns = operation(
  api.retryRefusedRuns,
  { scope: "reviews:write" },
  ({ repo }, context) => retryGroup(context, repo, "retryable"),
);

export const retryFailedRuns = operation(
  api.retryFailedRuns,
  { scope: "reviews:write" },
  ({ repo }, context) => retryGroup(context, repo, "failed"),
);
