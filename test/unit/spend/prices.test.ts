import * as fc from "fast-check";
import { describe, expect, it } from "vitest";

import type { ModelRequest } from "../../../src/model/model.ts";
import { boundCall } from "../../../src/spend/call-bound.ts";
import { DEFAULT_RATE, fitRate } from "../../../src/spend/estimate.ts";
import { NO_USAGE } from "../../../src/spend/ledger.ts";
import { formatUsd, formatUsdPair } from "../../../src/spend/money.ts";
import { costOf, tariffOf, worstCostOf } from "../../../src/spend/prices.ts";

const price = { input: 3, cache_write: 3.75, cache_read: 0.3, output: 15 };

describe("prices", () => {
  it("prices input, cache writes, cache reads and output apart", () => {
    const usage = { input: 10, cacheWrite: 100_000, cacheRead: 200_000, output: 1000 };
    expect(costOf(price, usage)).toBe(450_030);
  });

  it("rounds a fraction of a micro-dollar up, and nothing else", () => {
    expect(costOf(price, { ...NO_USAGE, cacheRead: 1 })).toBe(1);
    expect(costOf({ ...price, input: 0.07 }, { ...NO_USAGE, input: 100 })).toBe(7);
  });

  it("charges twice the input price for the one-hour cache", () => {
    expect(costOf(price, { ...NO_USAGE, cacheWrite: 300 }, 100)).toBe(200 * 3.75 + 100 * 6);
  });

  it("moves the whole call to the dearer tier past 100,000 prompt tokens", () => {
    const haiku = tariffOf("claude-haiku-5-5", {})!;
    expect(costOf(haiku, { ...NO_USAGE, input: 100_000, output: 1000 })).toBe(10_500);
    expect(costOf(haiku, { ...NO_USAGE, input: 100_000, cacheRead: 100, output: 1000 })).toBe(
      52_505,
    );
  });

  it("prefers a price from the settings, and knows a dated snapshot by its alias", () => {
    expect(tariffOf("claude-sonnet-5-6", { "claude-sonnet-5-6": price })).toEqual(price);
    expect(tariffOf("claude-haiku-4-5-20251001", {})).toMatchObject({ input: 1, output: 5 });
  });

  it.each(["claude-next", "constructor", "__proto__", ""])("has no price for %j", (model) => {
    expect(tariffOf(model, {})).toBeUndefined();
  });

  it("never costs more than the worst case, whatever the prices and the split", async () => {
    const rate = fc.integer({ min: 0, max: 5000 }).map((cents) => cents / 100);
    const tokens = fc.nat(150_000);
    const tariffs = fc.record({
      input: rate,
      output: rate,
      cache_write: rate,
      cache_read: rate,
      longPrompt: fc.constantFrom(undefined, { above: 100_000, factor: 5 }),
    });
    const usages = fc.record({
      input: tokens,
      output: tokens,
      cacheWrite: tokens,
      cacheRead: tokens,
    });
    const property = fc.property(tariffs, usages, fc.boolean(), (tariff, usage, usesHourCache) => {
      const prompt = usage.input + usage.cacheWrite + usage.cacheRead;
      const worst = worstCostOf(tariff, { prompt, output: usage.output, usesHourCache });
      expect(costOf(tariff, usage, usesHourCache ? usage.cacheWrite : 0)).toBeLessThanOrEqual(
        worst,
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it("tells apart two amounts that round alike", () => {
    expect(formatUsdPair(600_000, 400_000)).toEqual(["$0.60", "$0.40"]);
    expect(formatUsdPair(13_200, 10_000)).toEqual(["$0.013", "$0.010"]);
    expect(formatUsdPair(4201, 4200)).toEqual(["$0.004201", "$0.004200"]);
  });

  it("shows small amounts as more than nothing", () => {
    expect([0, 4200, 450_030, 2e9].map(formatUsd)).toEqual([
      "$0.00",
      "$0.0042",
      "$0.45",
      "$2,000.00",
    ]);
  });
});

describe("the bound on a call", () => {
  const marker = { type: "ephemeral" } as const;
  const turn = (text: string, marked = false) => ({
    role: "user" as const,
    content: [{ type: "text" as const, text, ...(marked && { cache_control: marker }) }],
  });
  const request = (...messages: ModelRequest["messages"]) => ({
    model: "m",
    max_tokens: 9,
    messages,
  });
  const bound = (text: string) => boundCall(request(turn(text)), new Map()).prompt;

  it.each([
    ["a", 1],
    ["漢", 3],
    ["🧪", 4],
    ["\ufdfa", 33],
  ])("allows a token for every byte of %s, normalised or not", (character, bytes) => {
    expect(bound(character.repeat(1000)) - bound("")).toBe(1000 * bytes);
  });

  it("counts only what is new since a reported prompt, though the cache marker moved", () => {
    const diff = "x".repeat(400_000);
    const known = new Map([[boundCall(request(turn(diff, true)), new Map()).promptName, 100_000]]);
    const next = request(
      turn(diff),
      { role: "assistant", content: "ok" },
      turn("y".repeat(500), true),
    );

    expect(boundCall(next, known).prompt).toBeGreaterThan(102_500);
    expect(boundCall(next, known).prompt).toBeLessThan(103_000);
    expect(boundCall({ ...next, system: "new" }, known).prompt).toBeGreaterThan(400_000);
    expect(boundCall({ ...next, model: "other" }, known).prompt).toBeGreaterThan(400_000);
  });

  it("notices the one-hour cache", () => {
    const hourly = { ...request(turn("a")), cache_control: { ...marker, ttl: "1h" as const } };
    expect(boundCall(hourly, new Map()).usesHourCache).toBe(true);
    expect(boundCall(request(turn("a", true)), new Map()).usesHourCache).toBe(false);
  });
});

describe("the fitted rate", () => {
  const samples = (count: number, cost: (lines: number) => number) =>
    Array.from({ length: count }, (_, i) => ({ lines: (i + 1) * 100, cost: cost((i + 1) * 100) }));

  it("is the default until there are ten samples", () => {
    const cost = (lines: number) => 5000 + 40 * lines;
    expect(fitRate(samples(9, cost))).toEqual(DEFAULT_RATE);
    expect(fitRate(samples(10, cost))).toEqual({ base: 5000, perLine: 40, knownLines: 1000 });
  });

  it("has no negative term", () => {
    expect(fitRate(samples(10, (lines) => 2000 - lines))).toEqual({
      base: 1450,
      perLine: 0,
      knownLines: 1000,
    });
    expect(fitRate(samples(10, (lines) => lines ** 2))).toEqual({
      base: 0,
      perLine: 700,
      knownLines: 1000,
    });
  });

  it("passes through samples that are all of one size", () => {
    const { base, perLine } = fitRate(
      Array.from({ length: 10 }, () => ({ lines: 50, cost: 90_000 })),
    );
    expect(base + perLine * 50).toBe(90_000);
  });
});
