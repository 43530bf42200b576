import type { Settings } from "../../contract/settings.ts";
import type { Install } from "../../install/install.ts";
import { checkAvailability } from "../../model/availability.ts";
import { readSecret } from "../../platform/variables.ts";
import { ledgerOf } from "../../spend/ledger-object.ts";
import { tariffOf } from "../../spend/prices.ts";
import { failed, notice, ok, put, type CheckResult, type CheckResults } from "./result.ts";

const ROLES = ["reviewer", "judge", "drafter", "fallback"] as const;

function modelsInUse({ models }: Settings): string[] {
  return [...new Set(ROLES.map((role) => models[role]))];
}

/** `models.judge, models.drafter` */
function settingsNaming(model: string, { models }: Settings): string {
  return ROLES.filter((role) => models[role] === model)
    .map((role) => `models.${role}`)
    .join(", ");
}

async function checkKey({ env, variables }: Install, settings: Settings): Promise<CheckResult> {
  const apiKey = readSecret(env, "ANTHROPIC_API_KEY");
  const baseUrl = variables.ANTHROPIC_BASE_URL;
  if (!apiKey) return failed("There is no key to try.", put("ANTHROPIC_API_KEY"));
  for (const model of modelsInUse(settings)) {
    const answer = await checkAvailability({ apiKey, baseUrl }, model);
    if (answer.kind === "key_rejected") {
      return failed("The provider rejects ANTHROPIC_API_KEY.", put("ANTHROPIC_API_KEY"));
    }
    if (answer.kind === "unanswered") {
      const message = `The provider did not describe ${model}: ${answer.detail}`;
      return failed(message, "Check ANTHROPIC_BASE_URL, and try again.");
    }
    if (answer.kind === "unknown_model") {
      // A gateway may pass on messages and nothing else.
      const report = baseUrl ? notice : failed;
      const fix = `Change the setting ${settingsNaming(model, settings)}.`;
      return report(`The provider lists no model ${model} for this key.`, fix);
    }
  }
  return ok("The provider accepts the key, and lists every model in use.");
}

function checkPrices(settings: Settings): CheckResult {
  const unpriced = modelsInUse(settings).filter((model) => !tariffOf(model, settings.prices));
  if (unpriced.length === 0) return ok("Every model in use has a price.");
  const names = unpriced.map((model) => settingsNaming(model, settings)).join(", ");
  return failed(
    `No price for ${unpriced.join(", ")}, so calls to it are refused.`,
    `Add it to the setting prices, or change ${names}.`,
  );
}

async function checkSpending({ env }: Install, { budget }: Settings): Promise<CheckResult> {
  if (!budget.enabled) {
    return notice("Turned off, so every run is refused.", "Turn on the setting budget.enabled.");
  }
  const { month } = await ledgerOf(env).report({ budget, repositoryIds: [], days: 1 });
  return ok(`$${month.spentUsd.toFixed(2)} of $${budget.monthly_usd} is spent this month.`);
}

/** Spends nothing. */
export async function checkModel(install: Install, settings: Settings): Promise<CheckResults> {
  return {
    key: await checkKey(install, settings),
    prices: checkPrices(settings),
    spending: await checkSpending(install, settings),
  };
}
