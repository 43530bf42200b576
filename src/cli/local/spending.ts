import type { Effort } from "../../contract/vocabulary.ts";
import { DEFAULT_SETTINGS } from "../../install/settings/defaults.ts";
import type { Model } from "../../model/model.ts";
import { anthropicProvider, type Connection } from "../../model/provider.ts";
import { Fault } from "../../platform/fault.ts";
import { countOf } from "../../platform/text/lines.ts";
import { readSecret, readVariables } from "../../platform/variables.ts";
import { DEFAULT_RATE, type Plan, planUnder } from "../../spend/estimate.ts";
import type { RunSpend } from "../../spend/ledger.ts";
import { type LocalLedger, localLedger } from "../../spend/local-ledger.ts";
import { meteredModel } from "../../spend/metered-model.ts";
import { formatUsd, formatUsdPair, toMicros } from "../../spend/money.ts";
import { pricedModels, type Tariff, tariffOf } from "../../spend/prices.ts";
import { tell } from "../terminal.ts";

export interface Spending {
  model: Model;
  spent(): RunSpend;
  costLine(): string;
}

export function providerFromEnvironment(): Connection {
  const apiKey = readSecret(process.env, "ANTHROPIC_API_KEY");
  if (!apiKey) {
    const advice = process.env.GITHUB_ACTIONS
      ? "Add it as a repository secret. GitHub gives no secret to a `pull_request` workflow for a fork or Dependabot."
      : "Export your key, or try Winnow without one: winnow demo";
    throw new Fault("misconfigured", `ANTHROPIC_API_KEY is not set. ${advice}`);
  }
  const { ANTHROPIC_BASE_URL } = process.env;
  return { apiKey, baseUrl: readVariables({ ANTHROPIC_BASE_URL }).ANTHROPIC_BASE_URL };
}

export function priceOf(model: string): Tariff {
  const price = tariffOf(model, {});
  if (price) return price;
  const known = pricedModels({}).join(", ");
  throw new Fault("invalid", `The model ${model} has no price. These have: ${known}.`);
}

/** As the install admits a run: the effort is lowered to fit, and refused only if none does. */
export function affordablePlan(
  budgetUsd: number,
  asked: { effort: Effort; reviewableLines: number; model: string },
): Plan {
  const cap = toMicros(budgetUsd);
  const plan = planUnder(cap, asked, DEFAULT_RATE, [priceOf(asked.model)]);
  if (plan.estimate <= cap) return plan;
  const [needed, allowed] = formatUsdPair(plan.estimate, cap);
  const message = `This run is estimated at ${needed}, and --budget allows ${allowed}.`;
  throw new Fault("over_budget", message);
}

function costLine({ costMicros, usage }: RunSpend, budgetUsd: number, isExact: boolean): string {
  const share = `${formatUsd(costMicros)} of a ${formatUsd(toMicros(budgetUsd))} budget`;
  if (!isExact)
    return `Cost: at most ${share}. A call with no reported usage counts at its worst case.`;
  const input = countOf(usage.input + usage.cacheWrite + usage.cacheRead, "token");
  return `Cost: ${share} (${input} in, ${usage.output.toLocaleString("en-US")} out).`;
}

export function startSpending(
  provider: Connection,
  budgetUsd: number,
  secrets: string[],
): Spending {
  const book = localLedger(budgetUsd);
  let isExact = true;
  const ledger: LocalLedger = {
    ...book,
    settle(callId, settlement) {
      if (settlement.kind === "unknown") isExact = false;
      return book.settle(callId, settlement);
    },
  };
  const settings = DEFAULT_SETTINGS;
  const metered = meteredModel({
    provider: anthropicProvider(provider),
    ledger,
    runId: "local",
    settings,
    secrets: [provider.apiKey, ...secrets],
  });
  let answers = 0;
  return {
    spent: () => ledger.spend(),
    costLine: () => costLine(ledger.spend(), budgetUsd, isExact),
    model: {
      async call(request, options) {
        const reply = await metered.call(request, options);
        if (reply.kind === "refused") {
          return { ...reply, reason: reply.reason.replace("budget.run_usd", "--budget") };
        }
        answers += 1;
        tell(
          `${countOf(answers, "model call")} made, ${formatUsd(ledger.spend().costMicros)} so far…`,
        );
        return reply;
      },
    },
  };
}
