import type { ProviderPause } from "../contract/spend.ts";
import type { Budget, Refusal, ReservationRequest } from "./ledger.ts";
import { formatUsdPair, toMicros } from "./money.ts";

/** Past this percentage of a cap, the rest is kept for what people ask for. */
const AUTOMATIC_PERCENT = 85;
const CENT = toMicros(0.01);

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

export function capExceeded(caps: Cap[], micros: number): Cap | undefined {
  return caps.find(({ used, limit }) => used + micros > limit);
}

/** `needed` is rounded up to a cent, so that a cap raised by what the sentence says is enough. */
export function overCap({ setting, limit, used }: Cap, needed: number, what: string): Refusal {
  const cents = Math.ceil(needed / CENT) * CENT;
  const [asked, left] = formatUsdPair(cents, Math.max(0, limit - used));
  return refuse(setting, `${what} ${asked}, and \`${setting}\` leaves ${left} for it.`);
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
  const shared = capExceeded(sharedCaps, worstCaseMicros);
  const own = { setting: "budget.run_usd", limit: toMicros(budget.run_usd), used: 0 };
  // The call may use only its share of the run's cap, so the cap must be that much larger.
  const runNeeds = Math.ceil((runUsed + worstCaseMicros) / Math.min(share, 1));
  return (
    ifSwitchedOff(budget) ??
    (shared && overCap(shared, worstCaseMicros, "The next model call could cost")) ??
    (runNeeds > own.limit ? overCap(own, runNeeds, "To go on, this run needs") : undefined)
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
