import { dirname } from "node:path";
import { fileURLToPath } from "node:url";

import { readD1Migrations } from "@cloudflare/vitest-plugin";
import { build } from "esbuild";
import * as fc from "fast-check";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { afterAll, beforeEach, describe, expect, it } from "vitest";

import { type RawAnswer, startModel } from "../../../sandbox/model/server.ts";
import { migrate } from "../../../sandbox/worker/migrate.ts";
import { DEFAULT_SETTINGS } from "../../../src/install/settings/defaults.ts";
import { MINUTE } from "../../../src/platform/time.ts";
import type { Budget } from "../../../src/spend/ledger.ts";
import { toMicros } from "../../../src/spend/money.ts";

// The real Durable Object and the real SDK in workerd, against the stand-in model.

const entry = fileURLToPath(new URL("../../support/ledger-worker.ts", import.meta.url));
const { outputFiles } = await build({
  entryPoints: [entry],
  bundle: true,
  write: false,
  format: "esm",
  conditions: ["workerd"],
  external: ["cloudflare:*", "node:*"],
});
const standIn = await startModel();
const miniflare = new Miniflare(
  convertV4MiniflareOptions({
    host: "127.0.0.1",
    cf: false,
    compatibilityDate: "2026-12-01",
    compatibilityFlags: ["nodejs_compat"],
    modulesRoot: dirname(entry),
    modules: [{ type: "ESModule", path: entry, contents: outputFiles[0]!.text }],
    durableObjects: { SPEND_LEDGER: { className: "WatchedLedger", useSQLite: true } },
    d1Databases: ["DB"],
    bindings: {
      ANTHROPIC_API_KEY: standIn.apiKey,
      ANTHROPIC_BASE_URL: standIn.url,
      APP_SECRET: "a secret for tests",
    },
  }),
);
const db = await miniflare.getD1Database("DB");
const migrations = await readD1Migrations(
  fileURLToPath(new URL("../../../migrations", import.meta.url)),
);
await migrate(
  db,
  migrations.map(({ name, queries }) => ({ name, statements: queries })),
);
afterAll(() => Promise.all([miniflare.dispose(), standIn.close()]));

let install: string;
function newInstall() {
  install = crypto.randomUUID();
  standIn.reset();
}
beforeEach(newInstall);

async function act(action: string, input: object): Promise<any> {
  const body = JSON.stringify({ action, install, input });
  const response = await miniflare.dispatchFetch("http://127.0.0.1/", { method: "POST", body });
  const { result, error } = (await response.json()) as any;
  if (error) throw new Error(error);
  return result;
}

const ledger = (method: string, ...args: unknown[]) => act("ledger", { method, args });
const rows = async () => (await ledger("rows", { repositoryIds: null })).rows;
const report = () => ledger("report", { budget: DEFAULT_SETTINGS.budget, repositoryIds: null });
const MODEL = "claude-sonnet-5-6";
const content = [{ type: "text" as const, text: "Hi" }];

function settingsWith(budget: Partial<Budget>, prices = {}) {
  const jobs = { ...DEFAULT_SETTINGS.jobs, retry_seconds: 0 };
  return { ...DEFAULT_SETTINGS, jobs, prices, budget: { ...DEFAULT_SETTINGS.budget, ...budget } };
}

function admit(runId: string, settings: object, repositoryId = 1) {
  const run = { kind: "review", pullNumber: null, askedByPerson: true, models: [MODEL] };
  const size = { effort: "quick", reviewableLines: 10, reviewedSince: null };
  return ledger("admit", { runId, repositoryId, settings, ...run, ...size });
}

function callOf(runId: string, maxTokens: number, text = "Hello") {
  const request = {
    model: MODEL,
    max_tokens: maxTokens,
    metadata: { user_id: runId },
    cache_control: { type: "ephemeral" },
    messages: [{ role: "user", content: text }],
  };
  return { runId, request };
}

describe("three runs with a worst case of $0.60, and $1.00 left", () => {
  const outputOnly = { input: 0, cache_write: 0, cache_read: 0, output: 40 };
  const settings = settingsWith({ monthly_usd: 1 }, { [MODEL]: outputOnly });

  it.each([
    ["costs nothing", { error: { status: 529 } }, ["answered", "refused", "refused"]],
    [
      "may have been billed",
      { content, breakage: { how: "cut" } },
      ["refused", "refused", "refused"],
    ],
  ])("spend $0.60 when the first attempt fails and %s", async (_, failure, kinds) => {
    const calls = ["a", "b", "c"].map((runId) => callOf(runId, 15_000));
    for (const { runId } of calls) await admit(runId, settings);
    standIn.enqueue(failure as RawAnswer, { content, usage: { output_tokens: 15_000 } });

    const replies = await act("callAtOnce", { calls, settings });

    expect(replies.map((reply: any) => reply.kind).sort()).toEqual(kinds);
    for (const { kind, reason } of replies) {
      if (kind === "refused") expect(reason).toContain("`budget.monthly_usd` leaves $0.40");
    }
    expect((await report()).month).toMatchObject({ spentUsd: 0.6, reservedUsd: 0 });
  });
});

describe("200 concurrent calls with random failures", () => {
  const RUNS = 20;
  const MAX_TOKENS = 4000;
  const TEXTS = ["Hello", "const total = 1;\n".repeat(300), "漢字🧪".repeat(400)];
  const usage = fc.record({ output_tokens: fc.integer({ min: 1, max: MAX_TOKENS }) });
  const answers = fc.oneof(
    { weight: 4, arbitrary: usage.map((usage): RawAnswer => ({ content, usage })) },
    fc.constantFrom(400, 429, 500, 529).map((status): RawAnswer => ({ error: { status } })),
    usage.map((usage): RawAnswer => ({ content, usage, breakage: { how: "cut" } })),
  );
  const exactly = <T>(length: number, item: fc.Arbitrary<T>) =>
    fc.array(item, { minLength: length, maxLength: length });
  const calls = fc
    .tuple(fc.nat(RUNS - 1), fc.constantFrom(...TEXTS))
    .map(([run, text]) => callOf(`run ${run}`, MAX_TOKENS, text));

  /** From the stand-in's log and the list prices, without the ledger's own arithmetic. */
  function metered(log: typeof standIn.log) {
    const total = { input: 0, output: 0, cacheWrite: 0, cacheRead: 0 };
    let micros = 0;
    for (const { usage } of log) {
      if (!usage) continue;
      const { input_tokens: input, output_tokens: output } = usage;
      const { cache_creation_input_tokens: written, cache_read_input_tokens: read } = usage;
      total.input += input;
      total.output += output;
      total.cacheWrite += written;
      total.cacheRead += read;
      micros += Math.ceil((input * 20 + output * 100 + written * 25 + read) / 10);
    }
    return { usage: total, micros };
  }

  it.each([
    ["monthly_usd", 3],
    ["daily_usd", 2],
    ["repository_monthly_usd", 0.8],
    ["run_usd", 0.2],
  ] as const)("never pass budget.%s, and are recorded as they were metered", async (cap, usd) => {
    const settings = settingsWith({ [cap]: usd });
    const property = fc.asyncProperty(
      exactly(200, calls),
      exactly(600, answers),
      async (calls, answers) => {
        newInstall();
        standIn.enqueue(...answers);
        await Promise.all(
          Array.from({ length: RUNS }, (_, run) => admit(`run ${run}`, settings, 1 + (run % 3))),
        );

        const replies = await act("callAtOnce", { calls, settings, waitsOutOutages: true });

        const { month, day, byRepository } = await report();
        const runs = await rows();
        const capped = {
          monthly_usd: [month],
          daily_usd: [day],
          repository_monthly_usd: byRepository,
          run_usd: runs,
        };
        for (const { spentUsd, reservedUsd } of capped[cap]) {
          expect(spentUsd).toBeLessThanOrEqual(usd);
          expect(reservedUsd).toBe(0);
        }
        for (const run of runs) {
          const log = standIn.log.filter(({ request }) => request.metadata?.user_id === run.runId);
          const reported = log.filter((call) => !call.broken);
          expect(run.exact).toBe(reported.length === log.length);
          expect(toMicros(run.spentUsd)).toBeGreaterThanOrEqual(metered(log).micros);
        }
        // A probe names no run, so calls and tokens are compared over all of them.
        const sum = (of: (run: any) => number) =>
          runs.reduce((all: number, run: any) => all + of(run), 0);
        const { usage } = metered(standIn.log.filter((call) => !call.broken));
        expect(sum((run) => run.calls)).toBe(standIn.log.length);
        for (const [name, tokens] of Object.entries(usage))
          expect(sum((run) => run.usage[name])).toBe(tokens);
        expect(toMicros(month.spentUsd)).toBe(sum((run) => toMicros(run.spentUsd)));
        // Or the case would prove nothing.
        expect(replies.some((reply: any) => reply.reason?.includes(`budget.${cap}`))).toBe(true);
        expect(new Set(runs.map((run: any) => run.exact)).size).toBe(2);
      },
    );
    await fc.assert(property, { seed: 20_261_225, numRuns: 2, unbiased: true, endOnFailure: true });
  });
});

it("sets an alarm that settles an abandoned reservation at its worst case", async () => {
  const settings = settingsWith({});
  const { at } = await admit("a", settings);
  const reservation = { runId: "a", callId: "1", worstCaseMicros: 250_000, share: 1 };
  await ledger("reserve", { ...reservation, budget: settings.budget });
  const alarmTime = await ledger("alarmTime");
  expect(alarmTime).toBeGreaterThanOrEqual(at + 20 * MINUTE);

  await ledger("ringAt", alarmTime - 1);
  expect(await rows()).toMatchObject([{ spentUsd: 0, reservedUsd: 0.25 }]);
  await ledger("ringAt", alarmTime);
  expect(await rows()).toMatchObject([{ spentUsd: 0.25, reservedUsd: 0, exact: false }]);
});

describe("a draft", () => {
  const OWN_KEY = "sk-ant-a-key-of-ones-own";

  function draft(userId: number | null, budget: Partial<Budget> = {}) {
    standIn.enqueue({ content });
    const { request } = callOf("draft", 1000);
    return act("draft", {
      settings: settingsWith(budget),
      kind: "draft",
      userId,
      repositoryId: 1,
      request,
    });
  }

  it("uses the asker's own key, stored sealed, until it is disconnected", async () => {
    standIn.acceptKey(OWN_KEY);
    await act("connectKey", { userId: 1, key: "sk-ant-an-older-key" });
    const status = await act("connectKey", { userId: 1, key: OWN_KEY });
    expect(await act("keyStatus", { userId: 1 })).toEqual(status);
    const stored = await db.prepare("select * from personal_keys").all();
    expect(JSON.stringify([stored.results, status])).not.toContain("sk-ant");

    await draft(1, { shared_drafts: false });
    await draft(2);
    await act("disconnectKey", { userId: 1 });
    await draft(1);

    expect(standIn.log.map((call) => call.apiKey)).toEqual([
      OWN_KEY,
      standIn.apiKey,
      standIn.apiKey,
    ]);
    expect((await rows()).at(-1)).toMatchObject({
      personalKey: true,
      closedAt: expect.any(String),
    });
    expect(await act("keyStatus", { userId: 1 })).toEqual({ connected: false, connectedAt: null });
  });

  it("says where to connect a key when drafts are not shared, but lets jobs run", async () => {
    await expect(draft(2, { shared_drafts: false })).rejects.toThrow(/shared_drafts.*Settings/);
    expect((await draft(null, { shared_drafts: false })).kind).toBe("answered");
  });

  it("stops at the kill switch, whoever's key it has", async () => {
    await act("connectKey", { userId: 3, key: OWN_KEY });
    await expect(draft(3, { enabled: false })).rejects.toThrow("budget.enabled");
    expect(standIn.log).toEqual([]);
  });

  it("pauses the install when its key is rejected, and not when a person's is", async () => {
    await act("connectKey", { userId: 4, key: "sk-ant-a-revoked-key" });
    expect((await draft(4)).reason).toBe("Anthropic rejected your own key.");
    expect((await report()).pause).toBeNull();

    standIn.faults.add({ status: 401, times: 1 });
    expect((await draft(2)).kind).toBe("refused");
    await expect(draft(2)).rejects.toThrow("calls wait until");
    await ledger("liftPause");
    expect((await draft(2)).kind).toBe("answered");
  });
});
