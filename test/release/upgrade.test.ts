import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";

import type { PullRef } from "../../sandbox/github/actions/inputs.ts";
import { startSandbox } from "../../sandbox/sandbox.ts";
import { Pull } from "../../sandbox/scenario/pull.ts";
import { CART, NULL_CHECK } from "../support/cart.ts";
import { spawnSandbox } from "../support/sandbox-process.ts";
import { releasedCheckout } from "./checkout.ts";
import { commandOf, KEEP_MESSAGES, QUEUES, useRelease } from "./released-install.ts";
import { readAnswers, readStores, RECORDED, SHOP, TAUGHT } from "./stored.ts";
import { breaksBetween, readSurface } from "./surface.ts";

const UNFILLED_TABLES = [
  "post_attempts",
  "drafted_findings",
  "draftings",
  "rule_drafts",
  "restores",
  "pause",
];

// The tests tell one story, in order, on the state that the release left in `stateDir`.
const [released, present] = [releasedCheckout(), resolve(".")];
const home = mkdtempSync(join(tmpdir(), "winnow-upgrade-"));
const [stateDir, exportDir] = [join(home, "state"), join(home, "export")];
let before: Awaited<ReturnType<typeof useRelease>>;

async function open(options: Parameters<typeof startSandbox>[0]) {
  const sandbox = await startSandbox(options);
  onTestFinished(() => sandbox.close());
  return sandbox;
}

beforeAll(async () => {
  before = await useRelease(released, stateDir, exportDir);
});

afterAll(() => rmSync(home, { recursive: true, force: true }));

test("no released migration has changed", () => {
  const names = readdirSync(join(released, "migrations")).filter((name) => name.endsWith(".sql"));
  const textsIn = (root: string) => names.map((n) => readFileSync(join(root, "migrations", n)));
  expect(textsIn(present).map(String)).toEqual(textsIn(released).map(String));
});

test("all that the release stored is there after an upgrade, and reads the same", async () => {
  const { d1, r2, ledger } = before.stores;
  const empty = Object.entries({ ...d1, ...ledger }).filter(([, rows]) => rows.length === 0);
  expect(empty.map(([name]) => name)).toEqual(UNFILLED_TABLES);
  expect(Object.keys(r2)).toContainEqual(expect.stringMatching(/^journals\//));

  const sandbox = await open({ stateDir, vars: KEEP_MESSAGES });
  for (const name of QUEUES) await sandbox.queue(name).hold();
  expect(await readStores(sandbox)).toMatchObject(before.stores);
  const answers = await readAnswers(sandbox, before.cookie, [...TAUGHT, ...RECORDED]);
  expect(answers).toMatchObject(before.answers);
});

test("npm run sandbox opens the released state, and finishes what was under way", async () => {
  const { ready, post, stop } = await spawnSandbox(join(home, "ready.json"), ["--state", stateDir]);
  expect((await post("/settle")).status).toBe(200);
  const log: any = await (await fetch(`${ready.control}/log`)).json();
  await stop();

  const conversations = log.model.map(({ request }: any) => request.messages);
  expect(conversations).toContainEqual(before.pending);
  expect(conversations).not.toContainEqual(before.paid);

  const sandbox = await open({ stateDir });
  const owner = sandbox.as("owner");
  for (const ref of [before.cutOff, before.queued, before.unheard]) {
    const pull = new Pull(sandbox.github, ref);
    expect(pull.reviews()).toHaveLength(1);
    expect(pull.inlineComments()).toMatchObject([{ body: expect.stringContaining("null check") }]);
    expect(pull.checks().at(-1)).toMatchObject({ conclusion: "failure" });
  }
  const merges = await sandbox.db.prepare("SELECT * FROM merges").all();
  expect(merges.results).toHaveLength(before.stores.d1.merges!.length + 1);
  expect((await owner.get("/jobs/failed")).body).toMatchObject(
    before.answers["/api/v1/jobs/failed?"] as object,
  );
});

test("a released pull request, staged run and command line carry on", async () => {
  const sandbox = await open({ stateDir });
  const owner = sandbox.as("owner");
  const findingsOf = async (ref: PullRef) =>
    (await owner.get("/findings", { ...ref })).body.findings;

  const posted = new Pull(sandbox.github, before.posted);
  await posted.push({ files: { "cart.ts": `${CART}export const more = 1;\n` } });
  await sandbox.settle();
  expect(await findingsOf(before.posted)).toMatchObject([{ label: "F1", title: NULL_CHECK.title }]);
  expect(posted.inlineComments()).toHaveLength(1);
  expect((await owner.get("/runs", posted.ref)).body.runs).toMatchObject([
    { round: 2 },
    { round: 1 },
  ]);

  const [{ id, runId }] = await findingsOf(before.staged);
  expect((await owner.post("/runs/post", { runId, findings: [{ id }] })).body.kept).toBe(1);
  expect(new Pull(sandbox.github, before.staged).inlineComments()).toHaveLength(1);

  const listed = await commandOf(released, ["learnings", SHOP], sandbox.url, before.token);
  expect(listed).toContain("validates input");
});

test("a released export restores into a new install", async () => {
  const sandbox = await open({});
  await sandbox.repo({ name: SHOP, files: { "src/a.ts": "a\n" }, private: true });
  await sandbox.settle();
  const token = await sandbox.token("owner", ["admin"]);
  await commandOf(present, ["import", exportDir], sandbox.url, token);
  const answers = await readAnswers(sandbox, await sandbox.cookie("owner"), TAUGHT);
  expect(answers).toMatchObject(before.exported);
});

test("every released route, field, tool, command, flag and setting remains", async () => {
  const sandbox = await open({});
  const surface = await readSurface(present, sandbox, await sandbox.token("owner", ["admin"]));
  expect(breaksBetween(before.surface, surface)).toEqual([]);

  const planted = [
    "POST /runs/post",
    "GET /findings response.findings[].severity",
    "POST /settings request.budget.daily_usd",
    'POST /repos/settings request.mode takes "staged"',
    "GET /v1/analytics/outcomes",
    "tool rate_finding input.note",
    "winnow repos set --agent-files",
    "variable DRY_RUN",
    "sandbox POST /model request.delayMs",
  ];
  for (const offer of planted) surface.offers.delete(offer);
  expect(breaksBetween(before.surface, surface).sort()).toEqual(
    planted.map((offer) => `gone: ${offer}`).sort(),
  );
});
