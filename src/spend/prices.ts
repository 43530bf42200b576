import type { TokenUsage } from "../contract/run-output.ts";
import type { Price, Settings } from "../contract/settings.ts";
import { toMicros } from "./money.ts";

export interface Tariff extends Price {
  /** Past this many prompt tokens, every token of the call costs `factor` times as much. */
  longPrompt?: { above: number; factor: number };
}

/** What a write to the one-hour cache costs, as a multiple of the input price. */
const HOUR_CACHE_FACTOR = 2;

function tariff(input: number, output: number, cacheRead: number): Tariff {
  return { input, output, cache_write: input * 1.25, cache_read: cacheRead };
}

/** Dollars per million tokens, as Anthropic listed them in December 2026. */
const BUILT_IN: Record<string, Tariff> = {
  "claude-opus-5-6": tariff(4, 20, 0.2),
  "claude-opus-5-5": tariff(4, 20, 0.2),
  "claude-opus-5": tariff(5, 25, 0.5),
  "claude-opus-4-8": tariff(5, 25, 0.5),
  "claude-opus-4-7": tariff(5, 25, 0.5),
  "claude-opus-4-6": tariff(5, 25, 0.5),
  "claude-sonnet-5-6": tariff(2, 10, 0.1),
  "claude-sonnet-5-5": tariff(2, 10, 0.1),
  "claude-sonnet-5": tariff(2, 10, 0.2),
  "claude-sonnet-4-6": tariff(3, 15, 0.3),
  "claude-haiku-5-5": { ...tariff(0.1, 0.5, 0.01), longPrompt: { above: 100_000, factor: 5 } },
  "claude-haiku-4-5": tariff(1, 5, 0.1),
  // Its cache price is unconfirmed. A tenth of input is the most that any other model charges.
  "claude-fable-5-2": tariff(8, 40, 0.8),
  "claude-fable-5-1": tariff(10, 50, 0.25),
  "claude-fable-5": tariff(10, 50, 1),
};

/** A dated snapshot, such as `claude-haiku-4-5-20251001`, costs what its alias does. */
export function tariffOf(model: string, overrides: Settings["prices"]): Tariff | undefined {
  const listed = new Map(Object.entries({ ...BUILT_IN, ...overrides }));
  return listed.get(model) ?? listed.get(model.replace(/-\d{8}$/, ""));
}

export function pricedModels(overrides: Settings["prices"]): string[] {
  return Object.keys({ ...BUILT_IN, ...overrides });
}

export function promptTokens(usage: TokenUsage): number {
  return usage.input + usage.cacheWrite + usage.cacheRead;
}

/** Micro-dollars, rounded up. `hourWrites` is the part of `usage.cacheWrite` kept for an hour. */
export function costOf(price: Tariff, usage: TokenUsage, hourWrites = 0): number {
  const items: [tokens: number, usdPerMillion: number][] = [
    [usage.input, price.input],
    [usage.output, price.output],
    [usage.cacheRead, price.cache_read],
    [usage.cacheWrite - hourWrites, price.cache_write],
    [hourWrites, Math.max(price.input * HOUR_CACHE_FACTOR, price.cache_write)],
  ];
  const { longPrompt } = price;
  const factor = longPrompt && promptTokens(usage) > longPrompt.above ? longPrompt.factor : 1;
  // Whole millionths of a micro-dollar, so that 0.1 and 0.3 bring no floating-point error.
  let total = 0n;
  for (const [tokens, rate] of items) total += BigInt(tokens * factor) * BigInt(toMicros(rate));
  return Number((total + 999_999n) / 1_000_000n);
}

/** The most that a call can cost, however its prompt divides between input and the cache. */
export function worstCostOf(price: Tariff, bound: CallBound): number {
  const { prompt, output, usesHourCache } = bound;
  const none = { input: 0, cacheWrite: 0, cacheRead: 0, output };
  return Math.max(
    costOf(price, { ...none, cacheWrite: prompt }, usesHourCache ? prompt : 0),
    costOf(price, { ...none, input: prompt }),
    costOf(price, { ...none, cacheRead: prompt }),
  );
}

/** Token counts that a call cannot exceed. */
export interface CallBound {
  prompt: number;
  output: number;
  usesHourCache: boolean;
}
