import * as api from "../../../contract/api/gate.ts";
import { operation } from "../../../install/operations/operation.ts";
import { commit } from "../../../platform/database.ts";
import { Fault } from "../../../platform/fault.ts";
import { requirePull, scopeOf } from "../../../pulls/lookup.ts";
import { evaluateGate, isGateOff, refreshGate } from "../refresh.ts";
import { addOverride } from "../store.ts";

export const overrideGate = operation(
  api.overrideGate,
  { scope: "reviews:write", person: true },
  async (input, context) => {
    const { db, actor } = context;
    const scope = await scopeOf(context, input);
    const { repositoryId, number } = scope;
    const { author, state, headSha, baseRef } = await requirePull(scope);
    if (author.id === actor.account.id) {
      throw new Fault("forbidden", "An author cannot override the gate on their own pull request.");
    }
    if (isGateOff(scope.repositorySettings)) throw new Fault("conflict", "The gate is off.");
    if (state !== "open") throw new Fault("conflict", `The pull request is ${state}.`);
    if (input.headSha !== undefined && input.headSha !== headSha) {
      throw new Fault("conflict", "The head has moved. Look at the new commits first.");
    }

    const { id: authorId, login: authorLogin } = author;
    const head = { repositoryId, number, headSha, baseRef, authorId, authorLogin };
    const before = await evaluateGate(scope, head);
    const { reason } = input;
    await commit(db, [
      addOverride(db, {
        repositoryId,
        number,
        headSha,
        baseRef,
        login: actor.account.login,
        reason,
      }),
      context.audit({
        action: "gate.override",
        subject: `#${number} at ${headSha}`,
        repositoryId,
        before: before.state,
        after: { reason },
      }),
    ]);
    await refreshGate(scope);
    return { gate: await evaluateGate(scope, head) };
  },
);
