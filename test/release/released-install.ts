// Uses the released version as a team would, and kills it with work under way.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";

import { expect, vi } from "vitest";

import type { Sandbox } from "../../sandbox/sandbox.ts";
import type { Repo } from "../../sandbox/scenario/repo.ts";
import { CART, NULL_CHECK } from "../support/cart.ts";
import { readAnswers, readStores, RECORDED, SHOP, TAUGHT } from "./stored.ts";
import { readSurface } from "./surface.ts";

export const KEEP_MESSAGES = { PROBE_KEEP_MESSAGES: "1" };
export const QUEUES = ["EVENTS", "REVIEWS", "LEARNING"] as const;

const files = { "cart.ts": CART };

/** Runs the command line whose source is in `root`, and returns what it printed. */
export async function commandOf(root: string, args: string[], url: string, token: string) {
  const env = { PATH: process.env.PATH, WINNOW_URL: url, WINNOW_TOKEN: token };
  const main = join(root, "src/cli/main.ts");
  return (await promisify(execFile)(process.execPath, [main, ...args], { env })).stdout;
}

async function post(sandbox: Sandbox, path: string, input: object) {
  const { status, body } = await sandbox.as("owner").post(path, input);
  expect(status, `${path}: ${JSON.stringify(body)}`).toBe(200);
  return body;
}

/** Leaves a posted finding with a reaction, an overridden gate, and a run that waits for a person. */
async function reviewCarts(sandbox: Sandbox) {
  sandbox.model.script({ findings: [NULL_CHECK] });
  const [gated, staging] = [await sandbox.repo(), await sandbox.repo()];
  await sandbox.settle();
  await post(sandbox, "/repos/settings", { repo: gated.name, gate: "enforce" });
  await post(sandbox, "/repos/settings", { repo: staging.name, mode: "staged" });
  const [posted, staged] = [await gated.openPull({ files }), await staging.openPull({ files })];
  await sandbox.settle();
  await posted.react(posted.inlineComments()[0]!, "+1", { user: "writer2" });
  await post(sandbox, "/gate/override", { ...posted.ref, reason: "Guests cannot reach it" });
  await post(sandbox, "/history/import", { repo: gated.name });
  await sandbox.queue("DEAD_LETTERS").send({ repositoryId: gated.id, number: 1, runId: "gone" });
  await sandbox.github.actions.setDeliveryMode({ mode: "fail" });
  await posted.label("ready");
  await sandbox.github.actions.setDeliveryMode({ mode: "on" });
  await sandbox.settle({ cron: true });
  return { gated, posted: posted.ref, staged: staged.ref };
}

/** Leaves a run between two model calls, and a message that waits in each queue. */
async function leaveWorkUnderWay(sandbox: Sandbox, repo: Repo) {
  const { model } = sandbox;
  const untilCalled = (times: number) =>
    vi.waitUntil(() => model.log.length >= times, { timeout: 60_000, interval: 10 });
  model.log.length = 0;
  // Or an alarm would send a waiting run again while the upgraded stores are being compared.
  await sandbox.settings({ jobs: { retry_seconds: 200 } });
  model.script({ findings: [NULL_CHECK], delayMs: 1000 });
  const cutOff = await repo.openPull({ files });
  await untilCalled(1);
  model.script({ findings: [NULL_CHECK], delayMs: 600_000 });
  await untilCalled(2);

  await sandbox.queue("REVIEWS").hold();
  await sandbox.queue("LEARNING").hold();
  const queued = await repo.openPull({ files: { "cart.ts": `${CART}// queued\n` } });
  await sandbox.github.actions.merge({ repo: SHOP, number: 1 });
  const isWaiting = async (name: (typeof QUEUES)[number]) =>
    (await sandbox.queue(name).messages()).some(({ status }) => status === "waiting");
  await vi.waitUntil(async () => (await isWaiting("REVIEWS")) && isWaiting("LEARNING"), 60_000);

  await sandbox.queue("EVENTS").hold();
  const unheard = await repo.openPull({ files: { "cart.ts": `${CART}// unheard\n` } });
  await sandbox.settings({ jobs: { retry_seconds: 1 } });
  const [paid, pending] = model.log.map(({ request }) => request.messages);
  return { cutOff: cutOff.ref, queued: queued.ref, unheard: unheard.ref, paid, pending };
}

export async function useRelease(root: string, stateDir: string, exportDir: string) {
  const { startSandbox } = await import(join(root, "sandbox/sandbox.ts"));
  const teaching = await import(join(root, "test/support/teaching.ts"));
  const sandbox: Sandbox = await startSandbox({ stateDir, vars: KEEP_MESSAGES });
  try {
    const shop = await sandbox.repo({ name: SHOP, files: { "src/a.ts": "a\n" }, private: true });
    await teaching.teachByReviewing(sandbox, shop);
    await teaching.teachGuidance(sandbox, shop);
    const { gated, ...pulls } = await reviewCarts(sandbox);
    await teaching.teachInstall(sandbox);
    await post(sandbox, "/me/key", { apiKey: sandbox.model.apiKey });

    const [cookie, token] = [
      await sandbox.cookie("owner"),
      await sandbox.token("owner", ["admin"]),
    ];
    const surface = await readSurface(root, sandbox, token);
    await commandOf(root, ["export", exportDir], sandbox.url, token);
    const exported = await readAnswers(sandbox, cookie, TAUGHT);

    const underWay = await leaveWorkUnderWay(sandbox, gated);
    const answers = await readAnswers(sandbox, cookie, [...TAUGHT, ...RECORDED]);
    const stores = await readStores(sandbox);
    return { cookie, token, surface, exported, answers, stores, ...pulls, ...underWay };
  } finally {
    await sandbox.close();
  }
}
