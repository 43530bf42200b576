import { setTimeout as sleep } from "node:timers/promises";

import { expect, it } from "vitest";

import { DEFAULT_SETTINGS } from "../../../src/install/settings/defaults.ts";
import type { Model } from "../../../src/model/model.ts";
import { anthropicProvider } from "../../../src/model/provider.ts";
import { localLedger } from "../../../src/spend/local-ledger.ts";
import { meteredModel } from "../../../src/spend/metered-model.ts";
import { numberedLines, pullRequest, useStandIn } from "./harness.ts";

const standIn = useStandIn();

/** Three nearly full parts, each with one fault for the correctness reviewer. */
function threeParts(model: Model) {
  const long = `note("${"x".repeat(1100)}");`;
  const text = numberedLines(100, {
    ...Object.fromEntries(Array.from({ length: 100 }, (_, index) => [index + 1, long])),
    5: "for (let i = 0; i <= items.length; i++) {",
  });
  const pr = pullRequest(model, {}, { "a.rb": text, "b.rb": text, "c.rb": text });
  pr.input.effort = "deep";
  pr.input.models.maxTokens = DEFAULT_SETTINGS.models.max_tokens;
  return pr;
}

function metered(runUsd: number) {
  const ledger = localLedger(runUsd);
  const { apiKey, url: baseUrl } = standIn.server;
  return {
    ledger,
    model: meteredModel({
      ledger,
      runId: "run",
      settings: DEFAULT_SETTINGS,
      provider: anthropicProvider({ apiKey, baseUrl }),
    }),
  };
}

function seatOf(request: unknown) {
  const [, part, role] = /# Diff, part (\d).*Your role: (\w+)/.exec(JSON.stringify(request)) ?? [];
  return part ? `${part} ${role}` : "judge";
}

it("makes one call alone, then reads every part before the rest of the panel starts", async () => {
  standIn.server.script({ findings: [] });
  const events: string[] = [];
  await threeParts({
    async call(request) {
      events.push(seatOf(request));
      const reply = await standIn.model.call(request);
      events.push("reply");
      return reply;
    },
  }).review();
  expect(events.slice(0, 10).join()).toBe(
    "1 correctness,reply,2 correctness,3 correctness,reply,reply,1 security,2 security,3 security,1 docs",
  );
  expect(standIn.server.log.slice(1).every(({ usage }) => usage!.cache_read_input_tokens > 0)).toBe(
    true,
  );
});

it("finishes three parts under the default cap, though their worst cases do not fit at once", async () => {
  const review = await threeParts(metered(3).model).review();
  expect([review.shortfall, review.findings.length]).toEqual([null, 3]);
});

it("spends a tight cap on a first reader for every part", async () => {
  const { ledger, model } = metered(1);
  const { coverage, shortfall } = await threeParts(model).review();
  expect(coverage.unread).toEqual([]);
  expect(shortfall).toContain("`budget.run_usd`");
  expect(ledger.spend().costMicros).toBeLessThan(1_000_000);
});

it("asks for a shorter answer when the cap cannot reserve the longest", async () => {
  for (const runUsd of [3, 0.6, 0.3]) {
    standIn.server.script({ findings: [] });
    const pr = pullRequest(metered(runUsd).model, {}, { "a.ts": "fine();\n" });
    pr.input.models.maxTokens = DEFAULT_SETTINGS.models.max_tokens;
    await pr.review();
  }
  expect(standIn.server.log.map(({ request }) => request.max_tokens)).toEqual([
    64_000, 32_000, 16_000,
  ]);
});

it("keeps the replies of other parts when one fails, and resumes to the same review", async () => {
  const expected = await threeParts(standIn.model).review();
  const calls = standIn.sent().length;
  standIn.server.log.length = 0;

  let hasFailed = false;
  const pr = threeParts({
    async call(request) {
      const seat = seatOf(request);
      if (seat === "2 correctness" && !hasFailed) {
        hasFailed = true;
        throw new Error("interrupted");
      }
      // The riskiest part now answers last.
      if (seat === "1 correctness") await sleep(30);
      return standIn.model.call(request);
    },
  });
  await expect(pr.run()).rejects.toThrow("interrupted");
  expect(await pr.review()).toEqual(expected);
  expect(standIn.sent()).toHaveLength(calls);
});
