import { hasStatus } from "../github/fault.ts";
import type { Pull } from "../github/pulls.ts";
import type { Context } from "../install/operations/context.ts";
import { Fault } from "../platform/fault.ts";
import { type Run, runById } from "./runs/store.ts";
import { openPullScope, type PullScope, readPull } from "./scope.ts";

export async function scopeOf(
  context: Context,
  { repo, number }: { repo: string; number: number },
): Promise<PullScope> {
  return openPullScope(context.install, context.settings, await context.repository(repo), number);
}

export async function scopeOfRun(
  context: Context,
  runId: string,
): Promise<{ scope: PullScope; run: Run }> {
  const missing = "No such run.";
  const run = await runById(context.db, runId);
  if (!run) throw new Fault("not_found", missing);
  const repository = await context.repositoryById(run.repositoryId, missing);
  const scope = await openPullScope(context.install, context.settings, repository, run.number);
  return { scope, run };
}

/** As `readPull`, for a number that a caller typed. */
export async function requirePull(scope: PullScope): Promise<Pull> {
  const { name, removedAt } = scope.repository;
  if (removedAt !== null) throw new Fault("conflict", `The App is no longer installed on ${name}.`);
  try {
    return await readPull(scope);
  } catch (cause) {
    if (!hasStatus(cause, 404)) throw cause;
    throw new Fault("not_found", `${name} has no pull request ${scope.number}.`, { cause });
  }
}
