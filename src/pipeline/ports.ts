import type { EnginePorts, Journal } from "../engine/input.ts";
import { githubCode } from "../github/code-source.ts";
import { readLibrary } from "../guidance/gather.ts";
import { loadSettings } from "../install/settings/store.ts";
import type { Model } from "../model/model.ts";
import { anthropicProvider } from "../model/provider.ts";
import { SECOND } from "../platform/time.ts";
import { requireSecret, secretValues } from "../platform/variables.ts";
import { callLedgerOf } from "../spend/ledger-object.ts";
import { meteredModel } from "../spend/metered-model.ts";
import type { Plan, RunJob } from "./job.ts";

/** Not a failure: the run goes on from its journal in a consumer with a fresh clock. */
export class OutOfTime extends Error {}

function leasedModel(job: RunJob): Model {
  const { install, settings, claimedAt } = job;
  const { env, db, variables } = install;
  const msLeft = (seconds: number): number => claimedAt + seconds * SECOND - Date.now();
  const apiKey = requireSecret(env, "ANTHROPIC_API_KEY");
  const metered = meteredModel({
    provider: anthropicProvider({ apiKey, baseUrl: variables.ANTHROPIC_BASE_URL }),
    ledger: callLedgerOf(env),
    runId: job.ask.runId,
    settings,
    currentBudget: async () => (await loadSettings(db, variables)).budget,
    secrets: secretValues(env),
    signal: AbortSignal.timeout(Math.max(0, Math.ceil(msLeft(settings.jobs.abort_seconds)))),
  });
  let hasCalled = false;
  return {
    async call(request, options) {
      // The first call always starts, so that every turn moves the run on.
      if (hasCalled && msLeft(settings.jobs.call_cutoff_seconds) <= 0) throw new OutOfTime();
      hasCalled = true;
      await job.assertLease();
      return metered.call(request, options);
    },
  };
}

export function enginePorts(job: RunJob, plan: Plan, journal: Journal): EnginePorts {
  return {
    code: githubCode(job.client, plan.pull.headSha),
    model: leasedModel(job),
    journal,
    readLibrary: (skill, reference) =>
      readLibrary(job.install, job.settings, { skill, reference }, plan.guidance.excludedSkills),
    libraryBudgetChars: plan.guidance.libraryBudgetChars,
  };
}
