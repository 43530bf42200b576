import { expect, test } from "vitest";

import { type Role, roleOf } from "../../sandbox/model/behaviour/answer.ts";
import type { Script, ScriptedFinding } from "../../sandbox/model/behaviour/script.ts";
import type { Pull } from "../../sandbox/scenario/pull.ts";
import type { Repo } from "../../sandbox/scenario/repo.ts";
import { CART, NULL_CHECK, ROUNDING } from "../support/cart.ts";
import { useSandbox } from "../support/sandbox.ts";

const sandbox = useSandbox();

const DOCS = "Add a doc comment to this helper";
const NOTE = "Private helpers carry no comments here";

const get = async (path: string, query: object) =>
  (await sandbox.as("owner").get(path, { ...query })).body;
const requestsOf = (role: Role) => sandbox.model.requests.filter((each) => roleOf(each) === role);
const learningsOf = async ({ name }: Repo, source?: string) =>
  (await get("/learnings", { repo: name, level: "repository", ...(source && { source }) }))
    .learnings;
const missesOf = async ({ name }: Repo) => (await get("/misses", { repo: name })).misses;

async function post(path: string, input: object) {
  const { status, body } = await sandbox.as("owner").post(path, input);
  expect(status, JSON.stringify(body)).toBe(200);
  await sandbox.settle();
  return body;
}

async function reviewed(repo: Repo, findings: ScriptedFinding[], script: Script = {}) {
  sandbox.model.script({ findings, ...script });
  const files = Object.fromEntries(findings.map(({ path }) => [path, CART]));
  const pull = await repo.openPull({ files, user: "writer" });
  await sandbox.settle();
  return pull;
}

function nits(folder: string, count: number): ScriptedFinding[] {
  const nit = { line: 1, severity: "low", category: "docs", title: DOCS };
  return Array.from({ length: count }, (_, n) => ({ ...nit, path: `${folder}/${n}.ts` }));
}

async function rate(pull: Pull, count: number, verdict: string) {
  const commands = Array.from({ length: count }, (_, n) => `/feedback F${n + 1} ${verdict}`);
  await pull.comment(commands.join("\n"), { user: "writer2" });
  await sandbox.settle();
}

function history({ name: repo }: Repo, count: number) {
  const rejected = { repo, body: DOCS, severity: "low", outcome: "dropped", note: NOTE };
  return Array.from({ length: count }, (_, n) => ({ ...rejected, pr: 100 + n }));
}

async function merged(repo: Repo, details: Parameters<Repo["openPull"]>[0]) {
  sandbox.model.script({ findings: [] });
  const pull = await repo.openPull(details);
  await sandbox.settle();
  const { sha } = await pull.merge();
  await sandbox.settle();
  return { pull, sha };
}

test("five reasons make a learning, which hides its kind until the team keeps its audits", async () => {
  const repo = await sandbox.repo();
  await rate(await reviewed(repo, nits("a", 4)), 4, `down not-worth-fixing ${NOTE}`);
  expect(requestsOf("distiller")).toEqual([]);
  await rate(await reviewed(repo, nits("b", 1)), 1, `down other ${NOTE}`);
  const [learning] = await learningsOf(repo);
  expect(learning).toMatchObject({
    source: "distilled",
    status: "active",
    text: expect.stringContaining(NOTE),
    trial: { rejected: { tried: 1, matched: 1 } },
    leftOut: [expect.stringContaining("not to #1, #2")],
  });

  const secret = { ...nits("c", 1)[0]!, category: "security" };
  const third = await reviewed(repo, [secret, ...nits("d", 10)], { heedsLearnings: true });
  expect(third.inlineComments().map(({ path }) => path)).toEqual(["c/0.ts", "d/9.ts"]);
  expect(third.reviews()[0]?.body).toContain("shown anyway to test that learning");
  await rate(third, 2, "up");
  const fourth = await reviewed(repo, nits("e", 1), { heedsLearnings: true });
  await rate(fourth, 1, "up");

  expect(await learningsOf(repo)).toMatchObject([
    { status: "suspended", live: { hidden: 9, shown: 2, kept: 2, rejected: 0 } },
  ]);
  expect(requestsOf("distiller")).toHaveLength(1);
  expect((await get("/insights", { repo: repo.name })).noiseRemoved).toBe(9);
});

test("imported notes are distilled once spending is allowed, and the log can be replayed", async () => {
  const repo = await sandbox.repo();
  await post("/settings", { budget: { enabled: false } });
  await post("/history/rows", { rows: history(repo, 12) });
  expect(sandbox.model.requests).toEqual([]);
  await post("/settings", { budget: { enabled: true } });
  await sandbox.settle({ cron: true });
  expect(await learningsOf(repo)).toMatchObject([{ status: "active" }]);

  await post("/replay/learn", { repo: repo.name, budgetUsd: 3 });
  expect((await get("/replay/learn", { repo: repo.name })).replay).toMatchObject({
    status: "done",
    result: { dropped: { total: 12, hidden: 7 }, learnings: [{ repo: repo.name }] },
  });

  expect(await post("/history/rows/remove", { rows: history(repo, 12) })).toEqual({ removed: 12 });
  expect(await learningsOf(repo)).toMatchObject([{ status: "suspended" }]);
  expect(await get("/insights", { repo: repo.name })).toMatchObject({
    dropped: 0,
    incomplete: false,
  });
});

test("a fix that blames a reviewed pull request suspends the learning that hid the fault", async () => {
  const repo = await sandbox.repo();
  const { learning } = await post("/learnings", { repo: repo.name, text: "Billing rounds later" });
  const verdicts = [{ title: ROUNDING.title!, verdict: "unwanted" as const, ref: learning.id }];
  const faulty = await reviewed(repo, [NULL_CHECK, ROUNDING], { verdicts });
  const { sha } = await faulty.merge({ squash: true });
  const rounded = CART.replace("sum * rate", "Math.round(sum * rate)");
  const message = `Round the total\n\nFixes: ${sha.slice(0, 12)}`;
  const fix = await merged(repo, { files: { "cart.ts": rounded }, title: "Round it", message });
  await sandbox.github.actions.redeliver();
  await sandbox.settle();

  expect(await missesOf(repo)).toMatchObject([
    {
      number: 1,
      source: "fix",
      byNumber: 2,
      state: "hidden",
      finding: "F2",
      suspended: [learning.id],
    },
  ]);
  expect(await learningsOf(repo, "dashboard")).toMatchObject([{ status: "suspended" }]);
  const notices = fix.pull.botComments().filter(({ body }) => body.includes("so it is suspended"));
  expect(notices).toHaveLength(1);

  const guarded = rounded.replace("user.discount.rate", "user.discount?.rate ?? 1");
  await merged(repo, { files: { "cart.ts": guarded }, body: "A regression from #1. Fixes #2." });
  expect((await missesOf(repo))[0]).toMatchObject({ number: 1, state: "ignored", finding: "F1" });
  const [trial] = (await get("/misses/cases", { repo: repo.name })).cases;
  expect(trial).toMatchObject({ commit: faulty.headSha, base: expect.stringMatching(/^\w{40}$/) });
});

test("a fix lifts the rejection that hid the fault", async () => {
  const repo = await sandbox.repo();
  await rate(await reviewed(repo, [ROUNDING]), 1, "down wontfix");
  await (await reviewed(repo, [ROUNDING])).merge();
  const files = { "cart.ts": CART.replace("sum * rate", "Math.round(sum * rate)") };
  await merged(repo, { files, title: "Fix the total, broken by #2" });
  expect(await missesOf(repo)).toMatchObject([{ number: 2, suspended: ["suppression"] }]);

  sandbox.model.script({ findings: [ROUNDING] });
  const again = await repo.openPull({ files: { "cart.ts": CART } });
  await sandbox.settle();
  expect(again.inlineComments()).toHaveLength(1);
});

test("a revert and a person's comment are misses, and like ones become a scoped check", async () => {
  const repo = await sandbox.repo();
  const title = "Retry without an idempotency key";
  await merged(repo, { files: { "src/pay/a.ts": CART }, title });
  const body = `Reverts ${repo.name}#1`;
  await merged(repo, { files: { "src/pay/a.ts": null }, title: `Revert "${title}"`, body });

  const path = "src/pay/b.ts";
  const pull = await reviewed(repo, [{ ...ROUNDING, path }]);
  const say = (user: string, line: number) => {
    const comments = [{ path, line, body: "This retry needs an idempotency key" }];
    return sandbox.github.actions.review({ ...pull.ref, user, comments });
  };
  // A miss, one on lines that stay, one that a finding covers, and an outsider's.
  for (const [user, line] of [
    ["writer2", 2],
    ["writer2", 3],
    ["writer2", 5],
    ["reader", 2],
  ] as const) {
    await say(user, line);
  }
  sandbox.model.script({ findings: [] });
  await pull.push({ files: { [path]: CART.replace(".rate;", ".key;").replace("* rate", "* 2") } });
  await sandbox.settle();
  await pull.merge();
  await sandbox.settle();

  expect(await missesOf(repo)).toMatchObject([
    { number: 3, source: "reviewer", state: "silent", paths: [path], line: 2 },
    { number: 1, source: "revert", state: "silent" },
  ]);
  expect(await learningsOf(repo, "misses")).toMatchObject([
    { kind: "prefer", scope: "src/pay", status: "active", sources: [{}, {}] },
  ]);
  expect((await get("/insights", { repo: repo.name })).misses).toMatchObject({
    total: 2,
    merges: 3,
  });
});

test("a finding rated down before a post is one drop, and none once it is reopened and posted", async () => {
  const repo = await sandbox.repo();
  await sandbox.settle();
  await post("/repos/settings", { repo: repo.name, mode: "staged" });
  const pull = await reviewed(repo, nits("a", 3));
  const counts = async () => {
    const { kept, dropped } = await get("/insights", { repo: repo.name });
    return { kept, dropped };
  };
  async function postFirst() {
    const [{ id, runId }] = (await get("/findings", { ...pull.ref, status: "staged" })).findings;
    await post("/runs/post", { runId, findings: [{ id }] });
  }
  await post("/feedback", { ...pull.ref, finding: "F1", rating: "down", reason: "other" });
  await postFirst();
  expect(await counts()).toEqual({ kept: 1, dropped: 2 });

  await post("/findings/reopen", { ...pull.ref, finding: "F1" });
  await postFirst();
  expect(await counts()).toEqual({ kept: 2, dropped: 1 });
});
