import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";

import { runDemo } from "../../sandbox/demo/demo.ts";
import { serveOnLoopback } from "../../sandbox/loopback.ts";
import { startSandbox, type Sandbox } from "../../sandbox/sandbox.ts";
import { currentBundle, readBundle } from "../../sandbox/worker/bundle.ts";

const scratch = mkdtempSync(join(tmpdir(), "winnow-test-"));
afterAll(() => rmSync(scratch, { recursive: true }));

describe("around a toy Worker", () => {
  const bundleDir = join(scratch, "bundle");
  let sandbox: Sandbox;

  beforeAll(async () => {
    cpSync(await currentBundle(), bundleDir, { recursive: true });
    cpSync("test/support/toy-worker.js", join(bundleDir, "modules/worker.js"));
    sandbox = await startSandbox({ bundleDir });
  });
  afterEach(() => sandbox.reset());
  afterAll(() => sandbox.close());

  // An API path, so that static assets never answer in the Worker's place.
  const tell = async (command: object) => (await sandbox.as(null).post("/toy", command)).body;
  const has = async (key: string) => (await sandbox.bucket.head(key)) !== null;

  test("settling waits for background tasks, delayed messages and alarms", async () => {
    await tell({ do: "later", message: { say: "background" } });
    await sandbox.settle();
    expect(await has("said background")).toBe(true);

    await tell({ do: "alarm", name: "first", ms: 200 });
    await sandbox.settle();
    expect(await has("said alarm of first")).toBe(true);

    await tell({ do: "send", message: { say: "delayed" }, delaySeconds: 1 });
    await sandbox.settle();
    expect(await has("said delayed")).toBe(true);
  });

  test("cron runs only when asked", async () => {
    await sandbox.settle();
    expect(await has("said cron")).toBe(false);
    await sandbox.settle({ cron: true });
    expect(await has("said cron")).toBe(true);
  });

  test("a message is followed through its retries and to the dead-letter queue", async () => {
    await tell({ do: "send", message: { say: "flaky", failures: 2 } });
    await sandbox.settle();
    await tell({ do: "send", message: { say: "broken", failures: 99 } });
    await sandbox.settle();

    const { maxRetries } = readBundle(bundleDir).queues.find(
      ({ binding }) => binding === "EVENTS",
    )!;
    expect(await sandbox.queue("EVENTS").messages()).toMatchObject([
      { attempts: 3, deadLettered: false, status: "acknowledged" },
      // The first try, its retries, and one delivery as a dead letter.
      { attempts: maxRetries + 2, deadLettered: true, status: "acknowledged" },
    ]);
    expect(await has("dead broken")).toBe(true);
    expect(sandbox.worker.log.text()).toContain("could not say broken");
  });

  test("a time-out lists what is outstanding, and a reset abandons it", async () => {
    await tell({ do: "alarm", name: "slow", ms: 600_000 });
    await tell({ do: "send", message: { say: "tomorrow" }, delaySeconds: 600 });
    await sandbox.settle({ delayed: false });
    await expect(sandbox.settle({ timeoutMs: 50 })).rejects.toThrow(
      /EVENTS message waiting.*tomorrow.*\n.*PullRequest slow has an alarm/,
    );
    await sandbox.reset();
    await sandbox.settle({ timeoutMs: 1000 });
  });

  test("a held queue waits while direct deliveries run side by side", async () => {
    const queue = sandbox.queue("EVENTS");
    await queue.hold();
    await queue.send({ say: "held" });
    const slow = queue.deliver({ say: "slow", takesMs: 1500 });
    await vi.waitUntil(() => has("began slow"), { timeout: 30_000 });
    expect(await queue.deliver({ say: "fast", failures: 1 })).toEqual({ kind: "retry" });
    expect(await has("said slow")).toBe(false);

    await sandbox.settle();
    expect([await slow, await has("said held")]).toEqual([{ kind: "ack" }, false]);
    await queue.release();
    await sandbox.settle();
    expect(await has("said held")).toBe(true);
  });

  test("only the next send fails when asked to", async () => {
    await sandbox.queue("EVENTS").failNextSend();
    expect(await tell({ do: "send", message: { say: "lost" } })).toHaveProperty("error");
    expect(await tell({ do: "send", message: { say: "kept" } })).not.toHaveProperty("error");
    expect(await sandbox.queue("EVENTS").messages()).toMatchObject([{ body: { say: "kept" } }]);
  });

  test("migrations are recorded, settings seeded and rows read counted", async () => {
    const names = readBundle(bundleDir).migrations.map(({ name }) => [name]);
    expect(await tell({ do: "query", sql: "SELECT name FROM d1_migrations" })).toEqual({
      result: names,
    });
    await sandbox.settings({ budget: { enabled: false } });
    const readAll = () => tell({ do: "query", sql: "SELECT key, value FROM settings" });
    expect(await sandbox.databaseUse(readAll)).toEqual({ queries: 1, rowsRead: 5, rowsWritten: 0 });

    await sandbox.reset();
    expect(Object.fromEntries((await readAll()).result)).toEqual({
      "pacer.push_seconds": "0",
      "pacer.mention_seconds": "0",
      "pacer.write_seconds": "0",
      "jobs.retry_seconds": "1",
    });
  });

  test("the Worker reaches the stand-ins and no other server", async () => {
    const handler = vi.fn(() => new Response());
    const other = await serveOnLoopback(handler);
    onTestFinished(() => other.close());

    expect(await tell({ do: "fetch", url: sandbox.github.url })).toHaveProperty("result");
    expect((await tell({ do: "fetch", url: other.url })).error).toContain("not a stand-in");
    expect(handler).not.toHaveBeenCalled();
  });

  test("a restart keeps messages; a kill loses them, and keeps storage and alarms", async () => {
    await tell({ do: "send", message: { say: "carried" }, delaySeconds: 600 });
    await sandbox.restart();
    await sandbox.settle();
    expect(await has("said carried")).toBe(true);

    await tell({ do: "send", message: { say: "cut off", takesMs: 600_000 } });
    await vi.waitUntil(() => has("began cut off"), { timeout: 30_000 });
    await tell({ do: "alarm", name: "survivor", ms: 600_000 });
    await sandbox.restart({ kill: true });
    expect(await has("began cut off")).toBe(true);
    await expect(sandbox.settle({ timeoutMs: 50 })).rejects.toThrow(
      /outstanding:\n- PullRequest survivor has an alarm due in \d+ s$/,
    );
  });
});

describe("the demo", () => {
  test("prints the sample's review, and says that a stand-in wrote it", async () => {
    const print = vi.fn();
    await runDemo({ once: true, print });
    const printed = print.mock.calls.join("\n");
    for (const bug of ["src/coupons.ts:12", "src/coupons.ts:17", "src/checkout.ts:12"]) {
      expect(printed).toContain(bug);
    }
    expect(printed).toContain("comes from a stand-in model");
  });

  test("names the cause when the folder is no git repository", async () => {
    await expect(runDemo({ once: true, repo: scratch, base: "main" })).rejects.toThrow(
      `Cannot read ${scratch} as a git repository.`,
    );
  });
});
