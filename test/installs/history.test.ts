import { expect, test } from "vitest";

import type { Repo } from "../../sandbox/scenario/repo.ts";
import { HistoryRow } from "../../src/contract/history.ts";
import { winnow } from "../support/command-line.ts";
import { useSandbox } from "../support/sandbox.ts";

const sandbox = useSandbox();
const [OUR_BOT, OTHER_BOT] = ["winnow[bot]", "other[bot]"];

function source(changed: number[] = []) {
  const lines = Array.from({ length: 100 }, (_, index) => index + 1);
  return lines.map((line) => `${changed.includes(line) ? "mended" : "step"}(${line});\n`).join("");
}

/** A pull request from before the App was installed, with a thread on every tenth line. */
async function pastPull(repo: Repo, threads: [user: string, body: string][]) {
  await sandbox.github.actions.setDeliveryMode({ mode: "off" });
  const path = `src/${crypto.randomUUID()}.ts`;
  const pull = await repo.openPull({ files: { [path]: source() } });
  const ids: number[] = [];
  for (const [index, [user, body]] of threads.entries()) {
    const comments = [{ path, line: 10 * (index + 1), body }];
    ids.push(...(await sandbox.github.actions.review({ ...pull.ref, user, comments })).commentIds);
  }
  const change = (...indexes: number[]) =>
    pull.push({ files: { [path]: source(indexes.map((index) => 10 * (index + 1))) } });
  return { pull, change, thread: (index: number) => ids[index] ?? 0 };
}

async function progress(repo: Repo) {
  return (await sandbox.as("writer").get("/history/imports", { repo: repo.name })).body.imports[0];
}

async function runImport(repo: Repo, options = {}) {
  await sandbox.as("writer").post("/history/import", { repo: repo.name });
  await sandbox.settle(options);
  return progress(repo);
}

async function exported(repo: Repo, limit = 100) {
  const rows: Record<string, string>[] = [];
  let cursor;
  do {
    const query: Record<string, string | number> = { repo: repo.name, limit, cursor };
    const { body } = await sandbox.as("writer").get("/history/rows", query);
    rows.push(...body.rows);
    cursor = body.nextCursor;
  } while (cursor);
  return rows;
}

async function newRepo() {
  await sandbox.github.actions.setDeliveryMode({ mode: "on" });
  const repo = await sandbox.repo();
  await sandbox.settle();
  return repo;
}

test("bots' comments that no person answered teach nothing", async () => {
  const repo = await newRepo();
  for (const user of [OUR_BOT, OTHER_BOT]) {
    const same = Array.from({ length: 5 }, (): [string, string] => [user, "Add a doc comment"]);
    const { pull, change, thread } = await pastPull(repo, same);
    await pull.react(thread(0), "-1", { user: OTHER_BOT });
    await change(1, 2, 3);
    await pull.merge();
  }
  expect(await runImport(repo)).toMatchObject({
    status: "done",
    pulls: 2,
    threads: 10,
    imported: 0,
  });
  expect(await exported(repo)).toEqual([]);
  expect((await sandbox.as("owner").get("/suggestions")).body.suggestions).toEqual([]);
});

test("past threads count through what trusted people did, once", async () => {
  const repo = await newRepo();
  const headline = "**F1 · Low** (style): ";
  const { pull, change, thread } = await pastPull(repo, [
    [OUR_BOT, `${headline}ours, voted down\n\nWhy.`],
    [OTHER_BOT, `${headline}forged, voted up`],
    [OTHER_BOT, "voted down by a stranger"],
    [OTHER_BOT, "resolved and changed"],
    [OTHER_BOT, "only resolved"],
    ["writer2", "a person's, changed"],
    ["writer2", "a person's, ignored"],
    ["stranger", "a stranger's, changed"],
  ]);
  await pull.react(thread(0), "-1");
  await pull.react(thread(1), "+1");
  await pull.react(thread(2), "-1", { user: "stranger" });
  await pull.resolve(thread(3));
  await pull.resolve(thread(4));
  await change(3, 5, 7);
  await pull.merge();

  expect(await runImport(repo)).toMatchObject({ status: "done", threads: 8, imported: 4 });
  const rows = await exported(repo);
  expect(rows).toMatchObject([
    { title: "ours, voted down", body: "Why.", severity: "low", outcome: "dropped", line: 10 },
    { body: `${headline}forged, voted up`, severity: "medium", outcome: "kept" },
    { body: "resolved and changed", outcome: "kept" },
    { body: "a person's, changed", outcome: "kept" },
  ]);
  expect(await runImport(repo)).toMatchObject({ status: "done", threads: 8, imported: 0 });
  expect(await exported(repo)).toEqual(rows);
  expect(sandbox.model.log).toEqual([]);
});

test("an import waits out a rate limit, and resumes after a failure where it stopped", async () => {
  const repo = await newRepo();
  const first = await pastPull(repo, [["writer2", "First"]]);
  await first.pull.react(first.thread(0), "-1");
  await first.pull.close();
  const second = await pastPull(repo, [["owner", "Second"]]);
  await second.pull.react(second.thread(0), "+1");
  await second.pull.close();

  const { faults, log } = sandbox.github;
  faults.add({ path: "/pulls$", status: 429, times: 1, headers: { "retry-after": "2" } });
  faults.add({ path: "/collaborators/owner/", status: 403, times: 1 });
  expect(await runImport(repo, { delayed: false })).toMatchObject({ status: "waiting", pulls: 0 });
  await sandbox.settle();
  expect(await progress(repo)).toMatchObject({
    status: "failed",
    error: expect.stringContaining("403"),
    imported: 1,
  });

  expect(await runImport(repo)).toMatchObject({
    status: "done",
    error: null,
    pulls: 2,
    imported: 2,
  });
  const read = log
    .filter(({ body }) => JSON.stringify(body ?? "").includes("reviewThreads"))
    .map(({ body }) => body);
  expect(read).toMatchObject([1, 2, 2].map((number) => ({ variables: { number } })));
});

test("a file's rows are imported once, marked, and exported in the same format", async () => {
  const [repo, copy] = [await newRepo(), await newRepo()];
  const rows = Array.from({ length: 200 }, (_, index) => ({
    repo: repo.name.toUpperCase(),
    pr: index,
    body: `Remark ${index}`,
    outcome: ["kept", "Edited", "dropped"][index % 3],
    time: index < 100 ? "2026-01-05" : undefined,
  }));
  const send = async (input: object) =>
    (await sandbox.as("writer").post("/history/rows", input)).body;
  expect(await send({ rows: [rows[0], { ...rows[1], repo: "no/such" }] })).toMatchObject({
    error: { message: expect.stringContaining("no/such") },
  });
  expect(await send({ rows: [rows[0], { ...rows[1], outcome: "liked" }] })).toMatchObject({
    error: { message: expect.stringContaining("rows.1.outcome") },
  });
  expect(await send({ rows: [...rows.slice(0, 50), rows[0]] })).toEqual({ imported: 50, known: 1 });
  expect(await send({ rows })).toEqual({ imported: 150, known: 50 });

  const marked = await sandbox.db
    .prepare("select imported from decision_totals where repository_id = ? and period = 'all'")
    .bind(repo.id)
    .first("imported");
  expect(marked).toBe(200);
  const saved = await exported(repo, 70);
  expect(saved.map((row) => HistoryRow.parse(row).body)).toEqual(rows.map(({ body }) => body));
  expect(await send({ rows: saved })).toEqual({ imported: 0, known: 200 });
  expect(await send({ rows: saved, repo: copy.name })).toEqual({ imported: 200, known: 0 });
});

test("an import goes on past a page of pull requests", async () => {
  const repo = await newRepo();
  await sandbox.github.actions.setDeliveryMode({ mode: "off" });
  for (let count = 0; count < 25; count += 1) await repo.openPull({ files: { "a.ts": "1;\n" } });
  const { pull, thread } = await pastPull(repo, [["writer2", "Last"]]);
  await pull.react(thread(0), "+1");
  await pull.close();
  expect(await runImport(repo)).toMatchObject({ status: "done", pulls: 1, imported: 1 });
});

test("rows with the same words stay apart by time and outcome, and an empty one is refused", async () => {
  const repo = await sandbox.repo();
  const row = { repo: repo.name, pr: 1, body: "Rename this", outcome: "kept" };
  const rows = [
    { ...row, time: "2025-01-01 10:00:00+00" },
    { ...row, time: "2025-01-02 10:00:00.5-03", outcome: "dropped", note: "It is fine" },
  ];
  const send = async (input: object) =>
    (await sandbox.as("writer").post("/history/rows", input)).body;
  expect(await send({ rows })).toEqual({ imported: 2, known: 0 });
  expect(await send({ rows })).toEqual({ imported: 0, known: 2 });
  expect(await exported(repo)).toMatchObject([
    { time: "2025-01-01T10:00:00.000Z" },
    { time: "2025-01-02T13:00:00.500Z", note: "It is fine" },
  ]);
  expect((await send({ rows: [{ ...row, body: " " }] })).error.message).toContain("body: is empty");
});

test("a file's rows go to their own repositories, a private one's never to a public one", async () => {
  const [open, secret] = [
    await sandbox.repo({ private: false }),
    await sandbox.repo({ private: true }),
  ];
  const rows = [open.name, secret.name, "gone/old"].map((repo) => {
    return { repo, pr: 1, body: `Said in ${repo}`, outcome: "dropped" };
  });
  const env = {
    WINNOW_URL: sandbox.url,
    WINNOW_TOKEN: await sandbox.token("owner", ["read", "repos:write"]),
  };
  const input = rows.map((row) => JSON.stringify(row)).join("\n");
  const run = (...flags: string[]) => winnow(["import", "-", ...flags], { env, input });
  const bodiesIn = async (repo: Repo) => (await exported(repo)).map(({ body }) => body);

  expect(await run()).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("1 row of gone/old"),
  });
  await run("--repo", open.name);
  expect(await bodiesIn(open)).toEqual([`Said in ${open.name}`, "Said in gone/old"]);
  expect(await bodiesIn(secret)).toEqual([`Said in ${secret.name}`]);
  const moved = await sandbox.as("owner").post("/history/rows", { repo: open.name, rows });
  expect(moved.body.error.message).toContain("which is private");

  expect((await run("--undo", "--repo", open.name)).stdout).toContain("Removed 2 decisions");
  expect(await bodiesIn(open)).toEqual([]);
});

test("replies are read only within the budget that is given, and paid for once", async () => {
  const repo = await newRepo();
  const titles = ["rejected", "accepted", "a stranger's", "voted up"];
  const { pull, thread } = await pastPull(
    repo,
    titles.map((title) => [OTHER_BOT, title]),
  );
  await pull.reply(thread(0), "this is intentional");
  await pull.reply(thread(0), "see you at standup", { user: "writer2" });
  await pull.reply(thread(1), "good catch");
  await pull.reply(thread(2), "false positive", { user: "stranger" });
  await pull.reply(thread(3), "false positive");
  await pull.react(thread(3), "+1");
  await pull.merge();
  async function importWith(budgetUsd?: number) {
    await sandbox.as("writer").post("/history/import", { repo: repo.name, budgetUsd });
    await sandbox.settle();
    return { ...(await progress(repo)), calls: sandbox.model.log.length };
  }

  expect(await importWith()).toMatchObject({ imported: 1, calls: 0 });
  expect(await importWith(0.0001)).toMatchObject({ status: "done", threadsUnread: 2, calls: 0 });
  expect(await importWith(0.5)).toMatchObject({ imported: 2, repliesRead: 3, calls: 3 });
  expect(await importWith(0.5)).toMatchObject({ imported: 0, calls: 3 });
  expect(await exported(repo)).toContainEqual(
    expect.objectContaining({
      outcome: "dropped",
      reason: "not-worth-fixing",
      note: "this is intentional",
    }),
  );
});
