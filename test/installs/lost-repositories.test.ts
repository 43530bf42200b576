// An install whose record of its repositories is behind GitHub's, or that GitHub never told.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { afterAll, expect, onTestFinished, test } from "vitest";

import { type Sandbox, startSandbox } from "../../sandbox/sandbox.ts";
import type { Repo } from "../../sandbox/scenario/repo.ts";
import { CART, NULL_CHECK, ROUNDING } from "../support/cart.ts";
import { winnow } from "../support/command-line.ts";
import { useSandbox } from "../support/sandbox.ts";

const sandbox = useSandbox();
const home = mkdtempSync(join(tmpdir(), "winnow-restore-"));
const backup = join(home, "backup");
const repo = "acme/shop";
const files = { "cart.ts": CART };

async function run(on: Sandbox, ...args: string[]) {
  const env = { WINNOW_URL: on.url, WINNOW_TOKEN: await on.token("owner", ["admin"]) };
  const { status, stdout, stderr } = await winnow(args, { env });
  expect(status, stderr).toBe(0);
  return stdout;
}

async function newInstall() {
  const fresh = await startSandbox();
  onTestFinished(() => fresh.close());
  return fresh;
}

async function unheard(on: Sandbox, work: () => Promise<unknown>) {
  await on.github.actions.setDeliveryMode({ mode: "off" });
  await work();
  await on.github.actions.setDeliveryMode({ mode: "on" });
}

async function promptsOfReview(reviewed: Repo) {
  sandbox.model.reset();
  sandbox.model.script({ findings: [NULL_CHECK] });
  await reviewed.openPull({ files });
  await sandbox.settle();
  return JSON.stringify(sandbox.model.requests);
}

afterAll(() => rmSync(home, { recursive: true, force: true }));

test("an install that paid for its fixes is exported", async () => {
  sandbox.model.script({ findings: [NULL_CHECK, ROUNDING] });
  const pull = await (await sandbox.repo({ name: repo })).openPull({ files });
  await sandbox.settle();
  sandbox.model.script({ findings: [] });
  await pull.push({ files: { "cart.ts": "export const total = 0;\n" } });
  await sandbox.settle();
  expect((await sandbox.as("owner").get("/insights")).body.costPerFixedUsd).toBeGreaterThan(0);

  const text = "Billing rounds later";
  const { id: ref } = (await sandbox.as("owner").post("/learnings", { repo, text })).body.learning;
  const verdicts = [{ title: ROUNDING.title!, verdict: "unwanted" as const, ref }];
  sandbox.model.script({ findings: [ROUNDING], verdicts });
  await (await sandbox.repo({ name: repo })).openPull({ files });
  await sandbox.settle();
  await run(sandbox, "export", backup);
});

test("restored before the App is installed, no route fails and no cost is made up", async () => {
  const fresh = await newInstall();
  expect(await run(fresh, "import", backup)).toContain(`${repo} is not installed`);
  const owner = fresh.as("owner");
  expect((await owner.get("/insights")).body).toMatchObject({
    findingsFixed: 2,
    costPerFixedUsd: null,
  });
  const given = { repo, number: 1, finding: "F1", rating: "down", reason: "Agreed", text: "Text" };
  const statuses: Record<string, number> = {};
  for (const [path, methods] of Object.entries<any>(
    (await owner.get("/openapi.json")).body.paths,
  )) {
    const inQuery = methods.get?.parameters.map(({ name }: any) => name) ?? [];
    const inBody = methods.post?.requestBody.content["application/json"].schema.required ?? [];
    const inputOf = (names: string[]) =>
      Object.fromEntries(Object.entries(given).filter(([name]) => names.includes(name)));
    if (inQuery.includes("repo")) {
      statuses[`GET ${path}`] = (await owner.get(path, inputOf(inQuery))).status;
    }
    if (inBody.includes("repo")) {
      statuses[`POST ${path}`] = (await owner.post(path, inputOf(inBody))).status;
    }
  }
  expect(Object.entries(statuses).filter(([, status]) => status >= 500)).toEqual([]);
  expect(statuses).toMatchObject({
    "GET /findings": 200,
    "POST /feedback": 409,
    "GET /policy": 409,
  });
  expect((await owner.get("/guidance", { repo })).body.error.message).toContain("not installed");
});

test("after a restore, new spend is set against new fixes, and hidden noise can be unhidden", async () => {
  const fresh = await newInstall();
  const shop = await fresh.repo({ name: repo });
  await unheard(fresh, async () => {
    for (const path of ["one.ts", "two.ts"]) await shop.openPull({ files: { [path]: "a;\n" } });
  });
  await run(fresh, "import", backup);
  fresh.model.script({ findings: [NULL_CHECK] });
  const pull = await shop.openPull({ files });
  await fresh.settle();
  fresh.model.script({ findings: [] });
  await pull.push({ files: { "cart.ts": "export const total = 0;\n" } });
  await fresh.settle();

  const owner = fresh.as("owner");
  const { body } = await owner.get("/insights", { windowDays: 7 });
  expect(body).toMatchObject({ findingsFixed: 3, costPerFixedUsd: body.spentUsd, noiseRemoved: 1 });
  expect((await owner.post("/findings/unhide", { repo, number: 2, finding: "F1" })).status).toBe(
    200,
  );
  expect((await owner.get("/insights")).body.noiseRemoved).toBe(0);
});

test("a new database finds the repositories that the App has, and Re-run passes a sound head", async () => {
  const fresh = await newInstall();
  await unheard(fresh, () => fresh.repo({ name: repo }));
  expect(await run(fresh, "import", backup)).not.toContain("not installed");

  fresh.model.script({ findings: [] });
  const pull = await (await fresh.repo({ name: repo })).openPull({ files: { "a.ts": "a;\n" } });
  await fresh.settle();
  // An export holds none of these, while the green check stays on GitHub.
  for (const table of ["baselines", "gate_checks", "run_findings", "runs", "pull_requests"]) {
    await fresh.db.prepare(`delete from ${table}`).run();
  }
  await fresh.github.actions.rerequestCheck(pull.ref);
  await fresh.settle();
  expect(pull.checks().map(({ conclusion }) => conclusion)).toEqual(["success", "success"]);
});

test("a repository that turned private unheard is quoted in no public one's review", async () => {
  const [source, open] = [await sandbox.repo(), await sandbox.repo()];
  await sandbox.settle();
  const lesson = {
    repo: source.name,
    text: "Ledger rows never change",
    level: "install",
    kind: "avoid",
  };
  expect((await sandbox.as("owner").post("/learnings", lesson)).body).toMatchObject({
    learning: { status: "active" },
  });
  expect(await promptsOfReview(open)).toContain(lesson.text);

  const { setVisibility } = sandbox.github.actions;
  await unheard(sandbox, () => setVisibility({ repo: source.name, private: true }));
  expect(await promptsOfReview(open)).not.toContain(lesson.text);
});

test("a repository that turned public unheard is given no private one's memory", async () => {
  const [source, turned] = [
    await sandbox.repo({ private: true }),
    await sandbox.repo({ private: true }),
  ];
  await sandbox.settle();
  const lesson = {
    repo: source.name,
    text: "Payouts settle on Fridays",
    level: "install",
    kind: "avoid",
  };
  expect((await sandbox.as("owner").post("/learnings", lesson)).body).toMatchObject({
    learning: { status: "active" },
  });
  expect(await promptsOfReview(turned)).toContain(lesson.text);

  const { setVisibility } = sandbox.github.actions;
  await unheard(sandbox, () => setVisibility({ repo: turned.name, private: false }));
  sandbox.model.log.length = 0;
  await sandbox.as("owner").post("/runs", { repo: turned.name, number: 1 });
  await sandbox.settle();
  expect(sandbox.model.requests).not.toEqual([]);
  expect(JSON.stringify(sandbox.model.requests)).not.toContain(lesson.text);
});
