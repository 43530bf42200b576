import * as api from "../../contract/api/staging.ts";
import { type Operation, operation } from "../../install/operations/operation.ts";
import { scopeOfRun } from "../../pulls/lookup.ts";
import { postStaged, rejectStaged } from "./decide-run.ts";

const IN_PERSON = { scope: "reviews:write", person: true } as const;

const postRun = operation(api.postRun, IN_PERSON, async ({ runId, findings }, context) => {
  const { scope } = await scopeOfRun(context, runId);
  return postStaged(scope, runId, { ticks: findings, by: context.actor.account });
});

const rejectRun = operation(api.rejectRun, IN_PERSON, async ({ runId }, context) => {
  const { scope } = await scopeOfRun(context, runId);
  return rejectStaged(scope, runId, context.actor.account);
});

export const stagingOperations: Operation[] = [postRun, rejectRun];
