import * as api from "../../contract/api/runs.ts";
import { operation } from "../../install/operations/operation.ts";
import { commit } from "../../platform/database.ts";
import { Fault } from "../../platform/fault.ts";
import { newAsk } from "../../pulls/ask.ts";
import { submitAsk } from "../../pulls/lease.ts";
import { requirePull, scopeOf } from "../../pulls/lookup.ts";
import { queueRun } from "../../pulls/runs/store.ts";
import { pricedModels, tariffOf } from "../../spend/prices.ts";

export const listModels = operation(api.listModels, { scope: "read" }, (_input, { settings }) => ({
  models: pricedModels(settings.prices),
  default: settings.models.reviewer,
}));

export const startRun = operation(
  api.startRun,
  { scope: "reviews:write" },
  async ({ repo, number, verb, effort = null, model = null, onlyIfOpen }, context) => {
    const { install, db, settings, actor } = context;
    if (model !== null && !tariffOf(model, settings.prices)) {
      throw new Fault("invalid", `model: ${model} has no price. Add one to the setting prices.`);
    }
    const scope = await scopeOf(context, { repo, number });
    if (scope.repositorySettings.mode === "off") {
      throw new Fault("conflict", `The mode of ${scope.repository.name} is off.`);
    }
    const { state } = await requirePull(scope);
    if (onlyIfOpen && state !== "open") {
      throw new Fault("not_open", `${scope.repository.name}#${number} is ${state}.`);
    }

    const by = { ...actor.account, isAgent: actor.kind === "agent" };
    const ask = newAsk({ verb, cause: "request", by, effort, model });
    const pull = { repositoryId: scope.repositoryId, number };
    const trigger = { pull, key: `request:${ask.runId}`, ask };
    const runId = (await submitAsk(install.env, settings, trigger)) ?? ask.runId;
    await commit(db, [queueRun(db, pull, { ...ask, runId })]);
    return { runId };
  },
);
