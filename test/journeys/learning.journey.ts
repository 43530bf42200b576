import { readFileSync } from "node:fs";

import { CART, NULL_CHECK, reviewedCart, ROUNDING } from "../support/cart.ts";
import { decidePast } from "../support/past-decisions.ts";
import { expect, test } from "./support/fixtures.ts";
import { expectAccessible } from "./support/looks.ts";

const GIST = "Add a doc comment to this exported function";

function historyFile(lines: string[]) {
  return { name: "past.jsonl", mimeType: "text/plain", buffer: Buffer.from(lines.join("\r\n")) };
}

test("an imported history shows as decisions, a cluster and recall, and is exported again", async ({
  page,
  sandbox,
  signIn,
}) => {
  const repo = await sandbox.repo({ private: true });
  await sandbox.settle();
  await signIn();
  await page.goto(`/learning?repo=${repo.name}&tab=decisions`);
  await expect(page.getByText("No decision yet")).toBeVisible();
  await expectAccessible(page, "learning-empty");

  await page.getByRole("link", { name: "Import history" }).click();
  await page.getByRole("button", { name: `Import ${repo.name}` }).click();
  await expect(page.getByRole("table", { name: "Imports from GitHub" })).toContainText("Done");

  const lines = [1, 2].map((pr) =>
    JSON.stringify({
      repo: "old/shop",
      pr,
      path: "lib/past/a.ts",
      title: GIST,
      body: GIST,
      outcome: "dropped",
    }),
  );
  const chooser = page.locator("input[type=file]");
  await chooser.setInputFiles(historyFile([...lines, "{"]));
  await expect(page.getByRole("alert")).toContainText("Line 3 is not JSON");
  await expectAccessible(page, "learning-history");
  await chooser.setInputFiles(historyFile(lines));
  await expect(page.getByRole("dialog")).toContainText("old/shop, which is not installed");
  await page.getByLabel("File the rows under").selectOption(repo.name);
  await page.getByRole("button", { name: "Import 2 rows" }).click();
  await expect(page.getByText("Imported 2 rows; 0 known already.")).toBeVisible();

  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export history" }).click();
  const exported = readFileSync(await (await download).path(), "utf8")
    .trim()
    .split("\n");
  expect(exported.map((line) => JSON.parse(line))).toMatchObject([{ pr: 1 }, { pr: 2 }]);

  await page.getByRole("tab", { name: "Decisions" }).click();
  await expect(page.getByText("Incomplete")).toBeVisible();
  await expect(page.getByRole("table").getByText("Imported")).toHaveCount(2);
  await page.getByRole("tab", { name: "Suggested rules" }).click();
  await page.getByText("Dropped 2 times").click();
  await expect(page.getByText("Rolling preference", { exact: true })).toBeVisible();
  await expectAccessible(page, "learning-clusters");

  await page.getByRole("tab", { name: "Recall" }).click();
  const { block, dropped } = (await sandbox.as("owner").get("/recall", { repo: repo.name })).body;
  expect(block).toContain(GIST);
  expect(await page.getByRole("figure", { name: "Recall block" }).textContent()).toBe(block);
  await expect(page.getByText(`${dropped.shown} of 24`)).toBeVisible();
  await expectAccessible(page, "learning-recall");

  await page.getByRole("tab", { name: "Learnings" }).click();
  await page.getByLabel("Source").selectOption("From outcomes");
  await page.getByRole("button", { name: "Consolidate now" }).click();
  await expect(page.getByText("Weighed 0 outcomes: nothing new.")).toBeVisible();
});

test("a dry run is explained, and its decisions are labelled and counted apart", async ({
  page,
  sandbox,
  signIn,
}) => {
  await sandbox.restart({ vars: { DRY_RUN: "1" } });
  try {
    await sandbox.settings({ repository_defaults: { mode: "staged" } });
    const { repo, pull } = await reviewedCart(sandbox, [NULL_CHECK, ROUNDING]);
    const [run] = (await sandbox.as("owner").get("/runs", pull.ref)).body.runs;
    await sandbox
      .as("owner")
      .post("/runs/post", { runId: run.id, findings: [{ id: run.findings[0].id }] });
    await signIn();
    await page.goto(`/?repo=${repo.name}`);
    await expect(page.getByRole("table", { name: "Ended runs" })).toContainText("Dry run");
    await expect(page.getByText("nothing was sent to GitHub")).toBeVisible();

    await page.goto(`/learning?repo=${repo.name}&tab=decisions`);
    await expect(page.getByText("2 decisions were made in a dry run")).toBeVisible();
    await expect(page.locator(".stat .figure")).toHaveText(["0", "0", "0", "0", "0", "2"]);
    await expect(page.getByRole("table").getByText("Dry run")).toHaveCount(2);
    await expectAccessible(page, "learning-decisions");
  } finally {
    await sandbox.restart({ vars: { DRY_RUN: "0" } });
  }
});

test("a person confirms an agent's learning, and adds, turns off and deletes their own @core", async ({
  page,
  sandbox,
  signIn,
}) => {
  const repo = await sandbox.repo();
  await decidePast(sandbox, repo, ["Request body is not validated"]);
  const agent = sandbox.as({ token: await sandbox.token("writer2", ["reviews:write"]) });
  const added = await agent.post("/learnings", { repo: repo.name, text: "Prices are in `cents`." });
  await signIn("writer");
  await page.goto(`/learning?repo=${repo.name}`);
  const candidate = page.getByRole("article", { name: added.body.learning.id, exact: true });
  await expect(candidate).toContainText(/Awaits an up from a person.*writer2's agent/);

  const dialog = page.getByRole("dialog");
  await page.getByRole("button", { name: "New learning" }).click();
  await dialog
    .getByRole("textbox", { name: "Learning" })
    .fill("The gateway validates each request body.");
  await dialog.getByLabel("Path prefix").fill("src/api");
  await expect(dialog).toContainText("1 rejected and 0 kept");
  await dialog.getByRole("button", { name: "Save" }).click();
  const own = page.getByRole("article").filter({ hasText: "The gateway" });
  await own.getByRole("button", { name: "Turn off" }).click();
  await dialog.getByLabel("Why").fill("The gateway is gone");
  await page.keyboard.press("Enter");
  await expect(own).toContainText("Why it is off: The gateway is gone");
  await expectAccessible(page, "learnings");

  await candidate.getByRole("button", { name: "Confirm" }).click();
  await expect(candidate).toContainText("Active");
  await own.getByRole("button", { name: "Delete" }).click();
  await dialog.getByRole("button", { name: "Delete" }).click();
  await expect(own).toBeHidden();
  const recalled = (await agent.get("/recall", { repo: repo.name })).body.learnings;
  expect(recalled).toMatchObject([{ text: "Prices are in `cents`." }]);
});

test("a distilled learning shows its sources and record, and the replay scores learning", async ({
  page,
  sandbox,
  signIn,
}) => {
  const { name: repo } = await sandbox.repo();
  await sandbox.settle();
  const rejected = { repo, body: GIST, severity: "low", outcome: "dropped", note: "We write none" };
  const rows = Array.from({ length: 12 }, (_, index) => ({ ...rejected, pr: 100 + index }));
  await sandbox.as("owner").post("/history/rows", { rows });
  await sandbox.settle();
  await signIn();
  await page.goto(`/learning?repo=${repo}&origin=distilled`);
  const learning = page.getByRole("article");
  await expect(learning).toContainText(/On past decisions it covers [1-9]\d* of \d+ rejected/);
  await learning.getByText("Written from").click();
  await expect(learning.getByRole("link", { name: `${repo}#1` }).first()).toBeVisible();
  await expectAccessible(page, "learning-record");

  await page.goto(`/insights?repo=${repo}&tab=filter`);
  await page.getByRole("button", { name: "Replay with learning" }).click();
  await page.getByLabel("Budget in dollars").fill("$3");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("row", { name: /^Learnings [1-9]\d* of 12/ })).toBeVisible();
  await expectAccessible(page, "insights-replay");

  await page.goto(`/learning?repo=${repo}&tab=history`);
  await page
    .locator("input[type=file]")
    .setInputFiles(historyFile(rows.map((row) => JSON.stringify(row))));
  await page.getByLabel("Undo an earlier import").check();
  await page.getByRole("button", { name: "Remove 12 rows" }).click();
  await expect(page.getByText("Removed 12 rows.")).toBeVisible();
});

test("Insights counts a bug that escaped, and leads to the learning that hid it", async ({
  page,
  sandbox,
  signIn,
}) => {
  const repo = await sandbox.repo();
  await sandbox.settle();
  const added = await sandbox
    .as("owner")
    .post("/learnings", { repo: repo.name, text: "Billing rounds later" });
  const { id } = added.body.learning;
  sandbox.model.script({
    findings: [ROUNDING],
    verdicts: [{ title: ROUNDING.title!, verdict: "unwanted", ref: id }],
  });
  const faulty = await repo.openPull({ files: { "cart.ts": CART } });
  await sandbox.settle();
  await faulty.merge();
  sandbox.model.script({ findings: [] });
  const files = { "cart.ts": CART.replace("sum * rate", "Math.round(sum * rate)") };
  const fix = await repo.openPull({
    files,
    title: "Round the total",
    body: "A regression from #1.",
  });
  await sandbox.settle();
  await fix.merge();
  await sandbox.settle();

  await signIn("writer");
  await page.goto(`/insights?repo=${repo.name}`);
  const worth = page.getByRole("region", { name: "Is this worth it?" });
  await expect(worth.locator(".figure")).toHaveText(["0", "1", "1", "–"]);
  await worth.getByRole("link", { name: "See the known misses" }).click();
  const miss = page.getByRole("row", { name: "Round the total" });
  await expect(miss).toContainText(/Hid it.*Fixed in #2/);
  await expectAccessible(page, "learning-misses");
  await miss.getByRole("link", { name: id, exact: true }).click();
  await expect(page.getByRole("article", { name: id })).toContainText("Why it is suspended");
});
