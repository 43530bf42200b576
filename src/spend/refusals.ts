import type { ProviderPause } from "../contract/spend.ts";
import type { Budget, Refusal, ReservationRequest } from "./ledger.ts";
import { formatUsdPair, toMicros } from "./money.ts";

/** Past this percentage of a cap, the rest is kept for what people ask for. */
const AUTOMATIC_PERCENT = 85;

/** A cap, and the settled calls and open reservations that count against it. In micro-dollars. */
export interface Cap {
  setting: string;
  limit: number;
  used: number;
}

function refuse(setting: string, reason: string): Refusal {
  return { kind: "refused", setting, reason };
}

export function ifSwitchedOff(budget: Budget): Refusal | undefined {
  if (budget.enabled) return undefined;
  return refuse("budget.enabled", "Spending is switched off: `budget.enabled` is false.");
}

export function ifOverCap(caps: Cap[], micros: number, what: string): Refusal | undefined {
  const cap = caps.find(({ used, limit }) => used + micros > limit);
  if (!cap) return undefined;
  const [needed, left] = formatUsdPair(micros, Math.max(0, cap.limit - cap.used));
  return refuse(cap.setting, `${what} ${needed}, and \`${cap.setting}\` leaves ${left} for it.`);
}

export function ifNearCap(caps: Cap[]): Refusal | undefined {
  const cap = caps.find(({ used, limit }) => used * 100 > limit * AUTOMATIC_PERCENT);
  if (!cap) return undefined;
  return refuse(
    cap.setting,
    `More than ${AUTOMATIC_PERCENT}% of \`${cap.setting}\` is used, so only what a person asks for runs.`,
  );
}

export function ifCallDoesNotFit(
  request: ReservationRequest,
  runUsed: number,
  sharedCaps: Cap[],
): Refusal | undefined {
  const { budget, share, worstCaseMicros } = request;
  const limit = Math.floor(toMicros(budget.run_usd) * Math.min(share, 1));
  const caps = [...sharedCaps, { setting: "budget.run_usd", limit, used: runUsed }];
  return (
    ifSwitchedOff(budget) ?? ifOverCap(caps, worstCaseMicros, "The next model call could cost")
  );
}

export function ifTooManyRuns(recentRuns: number, budget: Budget): Refusal | undefined {
  const limit = budget.max_reviews_per_pull_request;
  if (recentRuns < limit) return undefined;
  const setting = "budget.max_reviews_per_pull_request";
  return refuse(setting, `This pull request has reached \`${setting}\` (${limit} in 24 hours).`);
}

export function unpriced(model: string): Refusal {
  // A person types the name, and the reason is posted as Markdown.
  const name = model.replace(/[`\s]+/g, " ");
  return refuse("prices", `The model \`${name}\` has no price: add one to the \`prices\` setting.`);
}

export function providerRefusal(cause: ProviderPause["cause"], personalKey = false): Refusal {
  const key = personalKey ? "your own key" : "`ANTHROPIC_API_KEY`";
  const reason =
    cause === "key_rejected"
      ? `Anthropic rejected ${key}.`
      : `The Anthropic account behind ${key} has reached its spend limit or is out of credit.`;
  return refuse("ANTHROPIC_API_KEY", reason);
}
