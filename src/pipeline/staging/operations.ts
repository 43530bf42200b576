import * as api from "../../contract/api/staging.ts";
import type { Context } from "../../install/operations/context.ts";
import { type Operation, operation } from "../../install/operations/operation.ts";
import { Fault } from "../../platform/fault.ts";
import { scopeOfRun } from "../../pulls/lookup.ts";
import { postStaged, previewStaged, rejectStaged } from "./decide-run.ts";

const IN_PERSON = { scope: "reviews:write", person: true } as const;

/** A page that was opened before DRY_RUN changed still says what its button did then. */
function requireDryRunAs(expected: boolean | undefined, { install }: Context): void {
  if (expected === undefined || expected === install.variables.DRY_RUN) return;
  const now = expected
    ? "is over, so this would reach GitHub"
    : "is on, so nothing would reach GitHub";
  throw new Fault("conflict", `The dry run ${now}. Nothing was done.`);
}

const postRun = operation(api.postRun, IN_PERSON, async (input, context) => {
  const { runId, findings: ticks, dropped: drops } = input;
  const { scope } = await scopeOfRun(context, runId);
  requireDryRunAs(input.dry, context);
  return postStaged(scope, runId, { ticks, drops, by: context.actor.account });
});

const previewPost = operation(api.previewPost, IN_PERSON, async ({ runId, findings }, context) => {
  const { scope } = await scopeOfRun(context, runId);
  return previewStaged(scope, runId, { ticks: findings, by: context.actor.account });
});

const rejectRun = operation(api.rejectRun, IN_PERSON, async ({ runId, dropped, dry }, context) => {
  const { scope } = await scopeOfRun(context, runId);
  requireDryRunAs(dry, context);
  return rejectStaged(scope, runId, { ticks: [], drops: dropped, by: context.actor.account });
});

export const stagingOperations: Operation[] = [postRun, previewPost, rejectRun];
