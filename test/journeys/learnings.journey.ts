import { readFileSync } from "node:fs";

import { NULL_CHECK, reviewedCart, ROUNDING } from "../support/cart.ts";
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
  await page.goto(`/learnings?repo=${repo.name}`);
  await expect(page.getByText("No decision yet")).toBeVisible();
  await expectAccessible(page, "learnings-empty");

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
  await expectAccessible(page, "learnings-history");
  await chooser.setInputFiles(historyFile(lines));
  await expect(page.getByRole("dialog")).toContainText("old/shop, which is not installed");
  await page.getByLabel("File the rows under").selectOption(repo.name);
  await page.getByRole("button", { name: "Import 2 rows" }).click();
  await expect(page.getByText("Imported 2 rows; 0 known already.")).toBeVisible();
  await expect(page.getByText("Incomplete")).toBeVisible();

  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export history" }).click();
  const exported = readFileSync(await (await download).path(), "utf8")
    .trim()
    .split("\n");
  expect(exported.map((line) => JSON.parse(line))).toMatchObject([{ pr: 1 }, { pr: 2 }]);

  await page.getByRole("tab", { name: "Decisions" }).click();
  await expect(page.getByRole("table").getByText("Imported")).toHaveCount(2);
  await page.getByRole("tab", { name: "Clusters" }).click();
  await page.getByText("Dropped 2 times").click();
  await expect(page.getByText("Rolling preference", { exact: true })).toBeVisible();
  await expectAccessible(page, "learnings-clusters");

  await page.getByRole("tab", { name: "Recall" }).click();
  const { block, dropped } = (await sandbox.as("owner").get("/recall", { repo: repo.name })).body;
  expect(block).toContain(GIST);
  expect(await page.getByRole("figure", { name: "Recall block" }).textContent()).toBe(block);
  await expect(page.getByText(`${dropped.shown} of 24`)).toBeVisible();
  await expectAccessible(page, "learnings-recall");

  await page.getByRole("tab", { name: "Consolidated" }).click();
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

    await page.goto(`/learnings?repo=${repo.name}`);
    await expect(page.getByText("2 decisions were made in a dry run")).toBeVisible();
    await expect(page.locator(".stat .figure")).toHaveText(["0", "0", "0", "0", "0", "2"]);
    await expect(page.getByRole("table").getByText("Dry run")).toHaveCount(2);
    await expectAccessible(page, "learnings");
  } finally {
    await sandbox.restart({ vars: { DRY_RUN: "0" } });
  }
});
