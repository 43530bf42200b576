import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";

import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";

import { serveOnLoopback } from "../../sandbox/loopback.ts";
import type { Sandbox } from "../../sandbox/sandbox.ts";
import type { Repo } from "../../sandbox/scenario/repo.ts";
import { scratch, winnow } from "../support/command-line.ts";
import { teachByMissing } from "../support/missed.ts";
import { useSandbox } from "../support/sandbox.ts";
import {
  LIFTED,
  REJECTED,
  reviewOf,
  teachByReviewing,
  teachGuidance,
  teachInstall,
} from "../support/teaching.ts";

// The tests tell one story, in order: `taught` is exported, and `fresh` is restored from that.
const [taught, fresh] = [useSandbox(), useSandbox()];
const [SHOP, LEDGER, LEGACY] = ["acme/shop", "acme/ledger", "acme/legacy"];
const home = mkdtempSync(join(tmpdir(), "winnow-transfer-"));
const backup = join(home, "backup");
let ledgerIds: [number, number];
let freshShop: Repo;

async function login(sandbox: Sandbox, user = "owner", scope = "admin") {
  return { WINNOW_URL: sandbox.url, WINNOW_TOKEN: await sandbox.token(user, [scope]) };
}

function filesIn(folder: string) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  const paths = entries.filter((each) => each.isFile()).map((f) => join(f.parentPath, f.name));
  return Object.fromEntries(paths.map((p) => [relative(folder, p), readFileSync(p, "utf8")]));
}

function historyOf(repo: string, count: number) {
  const rows = Array.from({ length: count }, (_, index) => ({
    repo,
    pr: 100 + Math.floor(index / 10),
    body: `Remark ${index} about topic${index}`,
    outcome: index % 3 === 0 ? "dropped" : "kept",
    time: Date.UTC(2026, 0, 1) + index * 1000,
  }));
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}

const QUESTIONS: [string, Record<string, string | number>?][] = [
  ["/skills", { target: "team" }],
  ["/skills/revisions", { target: "team" }],
  ["/skills/revision", { target: "team", revision: 2 }],
  ["/skills", { target: "own" }],
  ["/skills/selector"],
  ["/library/skill", { name: "sql" }],
  ["/rules"],
  ["/learnings"],
  ["/decisions", { limit: 500 }],
  ["/history/rows", { repo: SHOP }],
  ["/insights"],
  ["/misses"],
  ["/replay"],
  ["/analytics/address-rate"],
  ["/analytics/outcomes"],
  ["/suggestions/clusters"],
  ["/suggestions/promoted"],
  ["/findings", { repo: SHOP, status: "dismissed" }],
  ...[SHOP, LEDGER, LEGACY].flatMap((repo): typeof QUESTIONS => [
    ["/skills/revisions", { target: `repo:${repo}` }],
    ["/profile/revision", { repo, revision: 1 }],
    ["/knowledge", { repo }],
    ["/repos/settings", { repo }],
    ["/recall", { repo, paths: "src/a.ts" }],
  ]),
];

const NOT_EXPORTED = ["spentUsd", "leftOut"];

async function answersOf(sandbox: Sandbox) {
  const answers: Record<string, unknown> = {};
  for (const [path, query] of QUESTIONS) {
    const { status, body } = await sandbox.as("owner").get(path, query);
    expect(status, path).toBe(200);
    // The two differ in GitHub's address and one repository's id. Spend and open
    // pull requests are not exported.
    const text = JSON.stringify(body, (key, value) => (NOT_EXPORTED.includes(key) ? null : value))
      .replaceAll(sandbox.github.url, "")
      .replace(`revision: ${ledgerIds[1]}.`, `revision: ${ledgerIds[0]}.`);
    answers[`${path} ${JSON.stringify(query)}`] = JSON.parse(text);
  }
  return answers;
}

/** The install behind a connection that breaks once, after a batch of decisions was stored. */
async function breakingOnce(sandbox: Sandbox) {
  let isBroken = false;
  const proxy = await serveOnLoopback(async (request) => {
    const body = await request.text();
    const headers = { authorization: request.headers.get("authorization") ?? "" };
    const answer = await fetch(sandbox.url + new URL(request.url).pathname, {
      method: "POST",
      headers: { ...headers, "content-type": "application/json" },
      body,
    });
    const text = await answer.text();
    if (isBroken || !body.includes('"part":"decisions"'))
      return new Response(text, { status: answer.status });
    isBroken = true;
    return new Response("Bad gateway", { status: 502 });
  }, 0);
  onTestFinished(() => proxy.close());
  return proxy.url;
}

beforeAll(async () => {
  const files = { "src/a.ts": "export const a = 1;\n" };
  const shop = await taught.repo({ name: SHOP, files, private: true });
  freshShop = await fresh.repo({ name: SHOP, files, private: true });
  await teachByReviewing(taught, shop);
  const ledger = await taught.repo({ name: LEDGER, files, private: true });
  const legacy = await taught.repo({ name: LEGACY, files, private: true });
  ledgerIds = [ledger.id, (await fresh.repo({ name: LEDGER, files, private: true })).id];
  await ledger.setRole("writer", "none");
  await Promise.all([taught.settle(), fresh.settle()]);
  await teachByMissing(taught, ledger);
  for (const repo of [shop, ledger, legacy]) await teachGuidance(taught, repo);
  await teachInstall(taught);
});

afterAll(() => rmSync(home, { recursive: true, force: true }));

test("an export restores the same install, even when the restore is cut off halfway", async () => {
  const [from, to] = [await login(taught), await login(fresh)];
  const input = historyOf(LEDGER, 210);
  expect((await winnow(["import", "-"], { env: from, input })).stdout).toContain("210 decisions");
  expect(await winnow(["export", backup], { env: from })).toMatchObject({ status: 0 });
  const { "manifest.json": manifest = "", ...exported } = filesIn(backup);
  const { counts } = JSON.parse(manifest);
  expect(Object.keys(counts).filter((part) => counts[part] === 0)).toEqual([]);
  expect(exported["skills/own-1/0001.md"]).toBe("# Private to owner\n");
  expect(JSON.stringify(exported)).not.toContain("Private to writer");
  expect(JSON.stringify(exported)).not.toContain(from.WINNOW_TOKEN);

  // Opening the dashboard seeds the team default, which leaves the install empty.
  await fresh.as("owner").get("/skills", { target: "team" });
  const env = { ...to, WINNOW_URL: await breakingOnce(fresh) };
  const cut = await winnow(["import", backup], { env });
  expect(cut).toMatchObject({ status: 1, stderr: expect.stringContaining("same command resumes") });
  const resumed = await winnow(["import", backup], { env });
  expect(resumed.status).toBe(0);
  expect(resumed.stdout).toContain(`${LEDGER} has another GitHub id here`);
  expect(resumed.stdout).toContain(`${LEGACY} is not installed`);
  expect(await answersOf(fresh)).toEqual(await answersOf(taught));

  const second = join(home, "second");
  await winnow(["export", second], { env: to });
  const { "manifest.json": secondManifest = "", ...again } = filesIn(second);
  const [before, after] = ledgerIds;
  const id = new RegExp(`(?<=Id\\\\":|\\[|ledger-)${before}\\b`, "g");
  expect(again).toEqual(JSON.parse(JSON.stringify(exported).replaceAll(id, String(after))));
  expect(JSON.parse(secondManifest).counts).toEqual(counts);

  const replayed = await winnow(["replay", join(backup, "history.jsonl"), "--json"]);
  const { dropped, kept } = (await taught.as("owner").get("/replay")).body;
  expect(JSON.parse(replayed.stdout)).toMatchObject({ dropped, kept });
});

test("records that overrun the manifest or name another restore are refused", async () => {
  const owner = fresh.as("owner");
  const manifest = JSON.parse(readFileSync(join(backup, "manifest.json"), "utf8"));
  const { restoreId } = (await owner.post("/restore", { manifest })).body;
  const more = { restoreId, part: "rules", from: manifest.counts.rules, records: [{}] };
  expect((await owner.post("/restore/records", more)).status).toBe(400);
  expect((await owner.post("/restore/records", { ...more, restoreId: "x" })).status).toBe(409);
});

test("a repeat changes nothing, and an install that is not empty refuses", async () => {
  const { body } = await fresh.as("owner").get("/rules");
  await fresh.as("owner").post("/rules/delete", { id: body.rules[0].id });
  const repeat = await winnow(["import", backup], { env: await login(fresh) });
  expect(repeat).toMatchObject({ status: 0, stdout: expect.stringContaining("restored before") });
  expect((await fresh.as("owner").get("/rules")).body.rules).toEqual([]);

  const manifest = JSON.parse(readFileSync(join(backup, "manifest.json"), "utf8"));
  const refused = await taught.as("owner").post("/restore", { manifest });
  expect(refused.status).toBe(409);
  expect(refused.body.error.message).toMatch(/not empty: it has skills.*learnings.*decisions/);
});

test("the restored install goes on from where the other stopped", async () => {
  const owner = fresh.as("owner");
  const inShop = { repo: SHOP };
  // The stand-in GitHub of this install numbers its pull requests from 1 again.
  for (const name of ["a", "b", "c"]) {
    await freshShop.openPull({ files: { [name]: "\n" }, draft: true });
  }
  const pull = await reviewOf(fresh, freshShop, [REJECTED, LIFTED]);
  const { findings } = (await owner.get("/findings", pull.ref)).body;
  const hiddenBy = Object.fromEntries(findings.map((each: any) => [each.title, each.hiddenBy]));
  expect(hiddenBy).toEqual({ [REJECTED]: "suppression", [LIFTED]: null });

  // The second was dropped in staging, and its run stayed behind.
  for (const number of [1, 3]) {
    const reopened = await owner.post("/findings/reopen", { ...inShop, number, finding: "F1" });
    expect(reopened.body.finding).toMatchObject({ status: "open" });
  }
  const { counts } = JSON.parse(readFileSync(join(backup, "manifest.json"), "utf8"));
  const { body } = await owner.post("/learnings", { ...inShop, text: "Baskets expire daily" });
  expect(body.learning.id).toBe(`L${counts.learnings + 1}`);
});

test("a writer's export has their own skill, and nothing of a repository closed to them", async () => {
  const { dir } = scratch();
  const env = await login(taught, "writer", "read");
  expect((await winnow(["export"], { env, cwd: dir })).status).toBe(0);
  const all = JSON.stringify(filesIn(join(dir, "winnow-export")));
  for (const text of [SHOP, REJECTED, "Private to writer"]) expect(all).toContain(text);
  for (const text of [LEDGER, `:${ledgerIds[0]},`, "topic1", "Private to owner"]) {
    expect(all).not.toContain(text);
  }

  const narrower = await winnow(["export", backup], { env });
  expect(narrower.stderr).toContain("has more revisions than this install gave");
  expect(filesIn(backup)["skills/own-1/0001.md"]).toBeDefined();
});

test("an export replaces an earlier one and nothing else", async () => {
  const env = await login(taught);
  const { dir, write } = scratch({ "manifest.json": "{}", "skills/mine.md": "Mine" });
  expect((await winnow(["export", dir], { env })).stderr).toContain("neither empty nor an export");
  expect(filesIn(dir)).toEqual({ "manifest.json": "{}", "skills/mine.md": "Mine" });

  cpSync(backup, dir, { recursive: true });
  write({ "README.md": "Our backup" });
  expect((await winnow(["export", dir], { env })).status).toBe(0);
  expect(filesIn(dir)["README.md"]).toBe("Our backup");
  expect(existsSync(join(dir, "skills/mine.md"))).toBe(false);
});

test("a history file is checked whole before a row is sent, and repeats safely", async () => {
  const env = await login(taught, "writer", "repos:write");
  const rows = historyOf(SHOP, 201);
  const { dir: cwd } = scratch({
    "bad.jsonl": `${rows}{"repo": "${SHOP}", "pr": 1, "body": " ", "outcome": "kept"}`,
    "one.jsonl": historyOf("x/y", 1),
  });
  const count = async () => (await taught.as("owner").get("/insights", { repo: SHOP })).body.kept;
  const before = await count();
  const { stderr } = await winnow(["import", "bad.jsonl"], { env, cwd });
  expect(stderr).toContain(`bad.jsonl, line 202: body: is empty`);
  expect(await count()).toBe(before);

  const send = () => winnow(["import", "one.jsonl", "--repo", SHOP, "--json"], { env, cwd });
  expect(JSON.parse((await send()).stdout)).toEqual({ imported: 1, known: 0 });
  expect(JSON.parse((await send()).stdout)).toEqual({ imported: 0, known: 1 });
});

test("a repository's import from GitHub is followed to its end", async () => {
  const { stdout, status } = await winnow(["import", SHOP, "--json"], { env: await login(taught) });
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ repo: SHOP, status: "done", pulls: 1 });
});

test("what people save during a restore stays, and the records that it displaces are named", async () => {
  const owner = fresh.as("owner");
  const tables = [
    "revisions",
    "library_skills",
    "rules",
    "notes",
    "learnings",
    "findings",
    "decisions",
  ];
  for (const table of tables) await fresh.db.prepare(`delete from ${table}`).run();
  const files = filesIn(backup);
  const [learning] = (files["learnings.jsonl"] ?? "")
    .split("\n", 1)
    .map((line) => JSON.parse(line));
  const whole = JSON.parse(files["manifest.json"] ?? "");
  const none = Object.fromEntries(Object.keys(whole.counts).map((part) => [part, 0]));
  const manifest = { ...whole, counts: { ...none, learnings: 1, revisions: 3 } };
  const { restoreId } = (await owner.post("/restore", { manifest })).body;
  const send = (part: string, from: number, records: object[]) =>
    owner.post("/restore/records", { restoreId, part, from, records });
  const saved = {
    document: "team",
    author: whole.exportedBy,
    message: "",
    savedAt: whole.exportedAt,
  };
  const revisions = [1, 2, 3].map((revision) => ({
    ...saved,
    revision,
    markdown: `# ${revision}`,
  }));
  expect((await send("revisions", 0, revisions)).status).toBe(409);

  const added = await owner.post("/learnings", { repo: SHOP, text: "Added meanwhile" });
  const id = Number(added.body.learning.id.slice(1));
  expect((await send("learnings", 0, [{ ...learning, id }])).body).toEqual({ clashes: [0] });

  expect((await send("revisions", 0, revisions.slice(0, 1))).body).toEqual({ clashes: [] });
  await owner.post("/skills", { target: "team", markdown: "# Saved meanwhile", revision: 1 });
  expect((await send("revisions", 0, revisions)).body).toEqual({ clashes: [1, 2] });
  expect((await owner.get("/skills", { target: "team" })).body.markdown).toBe("# Saved meanwhile");
});
