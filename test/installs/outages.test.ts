import { beforeEach, describe, expect, test, vi } from "vitest";

import type { Pull } from "../../sandbox/scenario/pull.ts";
import { CART, NULL_CHECK, openCart, reviewedCart } from "../support/cart.ts";
import { useSandbox } from "../support/sandbox.ts";

const sandbox = useSandbox();
const FOREVER = 1_000_000;
const owner = () => sandbox.as("owner");
const runs = async (pull: Pull) => (await owner().get("/runs", { ...pull.ref })).body.runs;
const spent = async () => (await owner().get("/budget")).body.day.spentUsd;
const until = (isSo: () => unknown) => vi.waitUntil(isSo, { timeout: 60_000, interval: 50 });
const outageCheck = async (path: string) =>
  (await owner().get(path)).body.checks.find(({ name }: any) => name === "outage");

beforeEach(() =>
  sandbox.settings({ jobs: { retry_seconds: 0.1 }, repository_defaults: { gate: "enforce" } }),
);

describe("while the model fails", () => {
  test("twenty pull requests wait out a 504 outage for under a tenth of the day's cap", async () => {
    const before = await spent();
    sandbox.model.script({ findings: [] });
    sandbox.model.faults.add({ status: 504, times: FOREVER });
    await sandbox.settings({ jobs: { retry_seconds: 0.5 } });
    const repo = await sandbox.repo();
    const pulls: Pull[] = [];
    for (let line = 0; line < 20; line += 1) {
      pulls.push(await repo.openPull({ files: { "a.ts": `export const a = ${line};\n` } }));
    }
    const saysWhy = (pull: Pull) => pull.checks().at(-1)?.output.summary?.includes("is failing");
    await until(() => pulls.every(saysWhy));
    expect(pulls.map((pull) => pull.checks().at(-1)?.status)).toEqual(
      Array(20).fill("in_progress"),
    );
    expect((await spent()) - before).toBeLessThanOrEqual(4);
    expect(await runs(pulls[0]!)).toMatchObject([{ outage: { service: "model" } }]);
    expect(await outageCheck("/doctor")).toMatchObject({
      message: expect.stringContaining("20 runs"),
    });

    sandbox.model.faults.clear();
    await sandbox.settle();
    for (const pull of pulls) {
      expect(await runs(pull)).toMatchObject([{ status: "posted", outage: null, shortfall: null }]);
      expect(pull.checks().at(-1)).toMatchObject({ conclusion: "success" });
    }
    expect(await outageCheck("/doctor")).toMatchObject({ status: "ok" });
  });

  test("an overloaded provider delays a review, at no cost and with no notice", async () => {
    sandbox.model.faults.add({ status: 529, times: 8 });
    const { pull } = await reviewedCart(sandbox);
    expect(pull.inlineComments()).toHaveLength(1);
    expect(pull.botComments()).toEqual([]);
    expect(await runs(pull)).toMatchObject([{ status: "posted" }]);
  });

  test("a review that waits is dropped, unpaid, if its pull request is paused or merged", async () => {
    sandbox.model.faults.add({ status: 529, times: FOREVER });
    const { repo, pull: paused } = await openCart(sandbox);
    const merged = await repo.openPull({ files: { "cart.ts": CART } });
    const says = (pull: Pull, text: string) => pull.checks().at(-1)?.output.summary?.includes(text);
    await until(() => says(paused, "is failing") && says(merged, "is failing"));
    await paused.comment("@claude stop");
    await merged.merge();
    await sandbox.settle();
    for (const pull of [paused, merged])
      expect(await runs(pull)).toMatchObject([{ status: "skipped", costUsd: 0 }]);

    sandbox.model.faults.clear();
    sandbox.github.log.length = 0;
    await paused.comment("/resume");
    await sandbox.settle();
    expect(paused.reviews()).toHaveLength(1);
    expect(JSON.stringify(sandbox.github.log)).not.toContain("has not been reviewed");
  });

  test("a run gives up in the end, and Re-run or one action retries it", async () => {
    await sandbox.settings({ jobs: { retry_seconds: 0 } });
    sandbox.model.faults.add({ status: 500, times: FOREVER });
    const { repo, pull } = await openCart(sandbox);
    const other = await repo.openPull({ files: { "cart.ts": CART } });
    await sandbox.settle();
    expect(pull.botComments()).toMatchObject([{ body: expect.stringContaining("review failed") }]);
    expect(pull.checks().at(-1)).toMatchObject({ conclusion: "failure" });

    sandbox.model.faults.clear();
    await sandbox.github.actions.rerequestCheck(pull.ref);
    await sandbox.settle();
    expect(await runs(pull)).toMatchObject([{ status: "posted" }, { canRetry: false }]);
    const { body } = await owner().post("/runs/retry-failed", { repo: repo.name });
    await sandbox.settle();
    expect([body.retried, other.inlineComments().length]).toEqual([1, 1]);
  });
});

test("health is not green while calls are paused for a rejected key", async () => {
  sandbox.model.faults.add({ status: 401, times: 1 });
  await reviewedCart(sandbox);
  const status = async () => (await fetch(`${sandbox.url}/healthz`)).status;
  expect(await status()).toBe(503);
  await owner().post("/budget/resume", {});
  expect(await status()).toBe(200);
});

describe("while GitHub fails", () => {
  test("an opening, a push and a comment are all acted on afterwards", async () => {
    const { repo, pull: asked } = await reviewedCart(sandbox, [NULL_CHECK], { draft: true });
    const failures = () => sandbox.github.log.filter(({ status }) => status === 502).length;
    sandbox.github.faults.add({ status: 502, times: FOREVER });
    const pull = await repo.openPull({ files: { "cart.ts": CART } });
    await pull.push({ files: { "tax.ts": "export const tax = 1;\n" } });
    await asked.comment("@claude review");
    await until(() => failures() > 14);
    const health = await (await fetch(`${sandbox.url}/healthz`)).json();
    expect(JSON.stringify(health)).toContain("for GitHub");

    sandbox.github.faults.clear();
    await sandbox.settle();
    expect([pull.reviews().length, asked.reviews().length]).toEqual([1, 1]);
    expect(pull.checks().at(-1)).toMatchObject({ status: "completed" });
    expect((await owner().get("/jobs/failed")).body.jobs).toEqual([]);
  });

  test("cron reviews a head whose delivery was lost, and only once", async () => {
    const repo = await sandbox.repo();
    await sandbox.settle();
    const events = sandbox.queue("EVENTS");
    sandbox.model.script({ findings: [NULL_CHECK] });
    await events.hold();
    const pull = await repo.openPull({ files: { "cart.ts": CART } });
    const draft = await repo.openPull({ files: { "cart.ts": CART }, draft: true });
    await sandbox.settle();
    await events.drop();
    await events.release();
    await sandbox.settle({ cron: true });
    await sandbox.settle({ cron: true });
    expect(await runs(pull)).toMatchObject([{ status: "posted" }]);
    expect(await runs(draft)).toEqual([]);
  });
});

test("a redelivered mention is taken for what it first was, whatever the head is now", async () => {
  await sandbox.settings({ repository_defaults: { reviewPushes: false } });
  const { pull } = await reviewedCart(sandbox, [], { draft: true });
  async function redeliveryCalls() {
    await sandbox.settle();
    const before = sandbox.model.log.length;
    await sandbox.github.actions.duplicateDelivery({});
    await sandbox.settle();
    return sandbox.model.log.length - before;
  }
  sandbox.model.script({ findings: [], reply: { intent: "other" } });
  await pull.comment("@claude what do you make of it?");
  expect([await redeliveryCalls(), pull.reviews().length]).toEqual([0, 1]);

  await pull.comment("thanks @claude!");
  await sandbox.settle();
  await pull.push({ files: { "tax.ts": "export const tax = 1;\n" } });
  expect([await redeliveryCalls(), pull.reviews().length]).toEqual([0, 1]);
});

describe("a refused run", () => {
  test("leaves the list of retries once a later review has succeeded", async () => {
    await sandbox.settings({ budget: { enabled: false } });
    const { repo, pull } = await reviewedCart(sandbox);
    await sandbox.settings({ budget: { enabled: true } });
    await pull.comment("@claude review");
    await sandbox.settle();
    expect(await runs(pull)).toMatchObject([{ status: "posted" }, { canRetry: false }]);
    expect((await owner().post("/runs/retry-refused", { repo: repo.name })).body.retried).toBe(0);
  });

  test("says what it needs, and uses up none of the day's reviews", async () => {
    await sandbox.settings({ budget: { run_usd: 0.01, max_reviews_per_pull_request: 1 } });
    const { pull } = await reviewedCart(sandbox);
    const [{ id, reason }] = await runs(pull);
    await sandbox.settings({ budget: { run_usd: Number(/\$([\d.]*\d)/.exec(reason)![1]) } });
    await owner().post("/runs/retry", { runId: id });
    await sandbox.settle();
    expect((await runs(pull))[0]).toMatchObject({ status: "posted" });
  });

  test("is retried as the person's request, past the share that automatic runs may use", async () => {
    await reviewedCart(sandbox);
    await sandbox.settings({ budget: { daily_usd: (await spent()) / 0.86 } });
    const { repo, pull } = await reviewedCart(sandbox);
    expect((await runs(pull))[0].reason).toMatch(/85%/);
    await owner().post("/runs/retry-refused", { repo: repo.name });
    await sandbox.settle();
    expect((await runs(pull))[0].reason ?? "").not.toMatch(/85%/);
  });
});
