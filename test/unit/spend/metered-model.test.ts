import { APIError } from "@anthropic-ai/sdk";
import { afterAll, beforeEach, describe, expect, it, vi } from "vitest";

import { startModel } from "../../../sandbox/model/server.ts";
import { DEFAULT_SETTINGS } from "../../../src/install/settings/defaults.ts";
import { classifyFailure } from "../../../src/model/failure.ts";
import type { ModelRequest } from "../../../src/model/model.ts";
import { anthropicProvider } from "../../../src/model/provider.ts";
import { boundCall } from "../../../src/spend/call-bound.ts";
import { openKey, sealKey } from "../../../src/spend/key-seal.ts";
import { localLedger } from "../../../src/spend/local-ledger.ts";
import { type Metering, meteredModel } from "../../../src/spend/metered-model.ts";
import { tariffOf, worstCostOf } from "../../../src/spend/prices.ts";

const standIn = await startModel();
afterAll(() => standIn.close());
beforeEach(() => standIn.reset());

const settings = { ...DEFAULT_SETTINGS, jobs: { ...DEFAULT_SETTINGS.jobs, retry_seconds: 0 } };
const request: ModelRequest = {
  model: "claude-sonnet-5-6",
  max_tokens: 16_000,
  messages: [{ role: "user", content: "Hello" }],
};
const WORST = worstCostOf(tariffOf(request.model, {})!, boundCall(request, new Map()));
const ok = {
  content: [{ type: "text" as const, text: "Hi" }],
  usage: { input_tokens: 1000, output_tokens: 100 },
};
const OK_COST = 3000;

function setUp(changes: Partial<Metering> = {}, runUsd = 3) {
  const ledger = localLedger(runUsd);
  const { apiKey, url: baseUrl } = standIn;
  const model = meteredModel({
    ledger,
    runId: "run",
    settings,
    provider: anthropicProvider({ apiKey, baseUrl }),
    ...changes,
  });
  return { model, ledger, spent: () => ledger.spend().costMicros };
}

describe("a metered call", () => {
  it("settles at the reported usage: $0.45003 for this mix", async () => {
    const price = { input: 3, cache_write: 3.75, cache_read: 0.3, output: 15 };
    const { model, ledger } = setUp({
      settings: { ...settings, prices: { [request.model]: price } },
    });
    const cached = { cache_creation_input_tokens: 100_000, cache_read_input_tokens: 200_000 };
    standIn.enqueue({ ...ok, usage: { input_tokens: 10, output_tokens: 1000, ...cached } });

    await model.call({ ...request, system: "x".repeat(300_000) });

    expect(ledger.spend()).toEqual({
      costMicros: 450_030,
      usage: { input: 10, cacheWrite: 100_000, cacheRead: 200_000, output: 1000 },
    });
  });

  it("returns truncated output with its stop reason, and records the cost", async () => {
    const { model, ledger } = setUp();
    standIn.enqueue({
      content: [{ type: "text", text: '{"comments": [{' }],
      stopReason: "max_tokens",
    });
    const format = { type: "json_schema" as const, schema: { type: "string" } };
    const reply = await model.call({ ...request, output_config: { format } });
    expect(reply).toMatchObject({ message: { stop_reason: "max_tokens" } });
    expect(ledger.spend().usage.output).toBe(16_000);
  });

  it("sends nothing that has no price, does not fit, or meets the kill switch", async () => {
    const currentBudget = async () => ({ ...settings.budget, enabled: false });
    const replies = [
      await setUp().model.call({ ...request, model: "claude-next" }),
      await setUp({}, 0.1).model.call(request),
      await setUp().model.call(request, { share: 0.01 }),
      await setUp({ currentBudget }).model.call(request),
    ];
    expect(replies).toMatchObject(
      ["prices", "budget.run_usd", "budget.run_usd", "budget.enabled"].map((setting) => ({
        kind: "refused",
        reason: expect.stringContaining(setting),
      })),
    );
    expect(standIn.log).toEqual([]);
  });

  it("fits a conversation's next turn under a cap that its bytes alone would pass", async () => {
    const { model } = setUp({}, 1.2);
    const first = { ...request, system: "x".repeat(400_000) };
    standIn.enqueue({ content: ok.content }, { content: ok.content });
    const reply: any = await model.call(first);
    const echo = { role: "assistant" as const, content: reply.message.content };
    const next = { ...first, messages: [...first.messages, echo, ...first.messages] };

    expect((await model.call({ ...next, system: "y".repeat(400_000) })).kind).toBe("refused");
    expect((await model.call(next)).kind).toBe("answered");
  });

  it.each([
    ["an overloaded provider", { error: { status: 529 } }, 0],
    ["a rate limit", { error: { status: 429, headers: { "retry-after": "0" } } }, 0],
    ["a gateway time-out", { error: { status: 504 } }, WORST],
    ["an error event before the answer", { breakage: { how: "early", error: { status: 529 } } }, 0],
    ["a stream that just ends", { ...ok, breakage: { how: "cut" } }, WORST],
  ] as const)("retries after %s under a new reservation", async (_, failure, cost) => {
    const { model, spent } = setUp();
    standIn.enqueue(failure, ok);
    expect((await model.call(request)).kind).toBe("answered");
    expect(spent()).toBe(cost + OK_COST);
  });

  it("charges an answer that the provider broke off for its input and what arrived", async () => {
    const { model, spent } = setUp();
    standIn.enqueue(
      { content: ok.content, breakage: { how: "error", error: { status: 529 } } },
      ok,
    );
    expect((await model.call(request)).kind).toBe("answered");
    const { input_tokens, output_tokens } = standIn.log[0]!.usage!;
    expect(spent() - OK_COST).toBeGreaterThanOrEqual(2 * input_tokens + 10 * output_tokens);
    expect(spent() - OK_COST).toBeLessThan(WORST / 10);
  });

  it("does not retry when the failed attempt used up the cap", async () => {
    const { model, spent } = setUp({}, 0.3);
    standIn.enqueue({ ...ok, breakage: { how: "cut" } });
    expect((await model.call(request)).kind).toBe("refused");
    expect([standIn.log.length, spent()]).toEqual([1, WORST]);
  });

  it("counts an answer without usage at its worst case", async () => {
    const { model, spent } = setUp();
    standIn.enqueue({ ...ok, usage: { output_tokens: undefined } });
    expect((await model.call(request)).kind).toBe("answered");
    expect(spent()).toBe(WORST);
  });

  it("gives up after three attempts, with a fault that may be retried", async () => {
    standIn.faults.add({ status: 500, times: 9 });
    await expect(setUp().model.call(request)).rejects.toMatchObject({ retryable: true });
    expect(standIn.log).toHaveLength(3);
  });

  it("charges nothing for a connection that was refused", async () => {
    const gone = await startModel();
    await gone.close();
    const { model, spent } = setUp({
      provider: anthropicProvider({ apiKey: "key", baseUrl: gone.url }),
    });
    await expect(model.call(request)).rejects.toMatchObject({ retryable: true });
    expect(spent()).toBe(0);
  });

  it.each([
    [521, false],
    [502, true],
    [524, true],
  ])("takes a proxy's %i as billed: %s", (status, mayBeBilled) => {
    const error = APIError.generate(status, undefined, "A proxy's page", new Headers());
    expect(classifyFailure(error, "key", request.model)).toMatchObject({ mayBeBilled });
  });

  it.each([
    [400, /30-day data retention.*`models` settings/],
    [404, /cannot use `claude-opus-5-6`.*`models` settings/],
  ])("says what to do about a %i from Opus 5.6", async (status, advice) => {
    standIn.enqueue({ error: { status } });
    const call = setUp().model.call({ ...request, model: "claude-opus-5-6" });
    await expect(call).rejects.toThrow(advice);
  });

  it("leaves a long wait to the queue", async () => {
    standIn.faults.add({ status: 429, times: 9, headers: { "retry-after": "40" } });
    await expect(setUp().model.call(request)).rejects.toMatchObject({ retryAfterSeconds: 40 });
    expect(standIn.log).toHaveLength(1);
  });

  it("does not retry an invalid request, and keeps the key out of the fault", async () => {
    standIn.enqueue({ error: { status: 400, message: `No good: ${standIn.apiKey}` } });
    const { model, spent } = setUp();
    const fault = await model.call(request).catch((error) => error);
    expect(fault).toMatchObject({
      retryable: false,
      message: expect.stringContaining("No good: [key]"),
    });
    expect([standIn.log.length, spent()]).toEqual([1, 0]);
  });

  it.each([
    { status: 401 },
    { status: 402 },
    { status: 429, errorCode: "enforced_spend_limit_reached" },
    { status: 400, message: "You have reached your specified API usage limits." },
  ])("stops further calls after %j", async (error) => {
    const { model, spent } = setUp();
    standIn.enqueue({ error });
    const refusal = { kind: "refused", reason: expect.stringContaining("ANTHROPIC_API_KEY") };
    expect([await model.call(request), await model.call(request)]).toMatchObject([
      refusal,
      refusal,
    ]);
    expect([standIn.log.length, spent()]).toEqual([1, 0]);
  });

  it("stops at the signal, charging the call under way and starting no other", async () => {
    const controller = new AbortController();
    const { model, spent } = setUp({ signal: controller.signal });
    standIn.script({ delayMs: 60_000 });
    standIn.enqueue(ok);
    const call = model.call(request);
    await vi.waitUntil(() => standIn.log.length > 0, { timeout: 30_000 });
    controller.abort();
    await expect(call).rejects.toMatchObject({ retryable: true });
    await expect(model.call(request)).rejects.toThrow("stopped");
    expect([standIn.log.length, spent()]).toEqual([1, WORST]);
  });

  it("keeps a paid answer when the ledger cannot be told", async () => {
    const ledger = { ...localLedger(3), settle: () => Promise.reject(new Error("unreachable")) };
    standIn.enqueue(ok);
    expect((await setUp({ ledger }).model.call(request)).kind).toBe("answered");
  });
});

describe("a sealed key", () => {
  it("opens only for its owner, under the same secret", async () => {
    const sealed = await sealKey("secret", 1, "\ufeff sk-ant-own-key\r\n");
    expect(await openKey("secret", 1, sealed)).toBe("sk-ant-own-key");
    await expect(openKey("secret", 2, sealed)).rejects.toThrow("Connect it again");
    await expect(openKey("rotated", 1, sealed)).rejects.toThrow("APP_SECRET");
  });

  it.each(["", "short", "two words here", "sk-ant-a\nsk-ant-b", "sk-ant-…abcd", "k".repeat(501)])(
    "refuses text that is no key (%#)",
    async (key) => {
      await expect(sealKey("secret", 1, key)).rejects.toMatchObject({ code: "invalid" });
    },
  );
});
