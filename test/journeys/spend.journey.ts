import { readFileSync } from "node:fs";

import { NULL_CHECK, reviewedCart } from "../support/cart.ts";
import { expect, test } from "./support/fixtures.ts";
import { expectAccessible } from "./support/looks.ts";

test("an admin raises the cap that refused a run, retries it, and sees what it cost @core", async ({
  page,
  sandbox,
  signIn,
}) => {
  await sandbox.settings({ budget: { daily_usd: 0 } });
  const repo = await sandbox.repo();
  const pull = await repo.openPull({ files: { "cart.ts": "export const total = 1;\n" } });
  await sandbox.settle();
  await signIn();
  await page.goto(`/spend?repo=${repo.name}`);
  await expect(page.getByRole("table", { name: "Refused runs" })).toContainText("budget.daily_usd");
  await expect(page.getByText("Nothing spent yet")).toBeVisible();
  await expectAccessible(page, "spend-refused");

  await page.getByRole("link", { name: "Change caps" }).click();
  await page.getByLabel("Daily cap").fill("12,5");
  await expect(page.getByRole("button", { name: "Save" })).toBeDisabled();
  await expect(page.getByText("Enter a number")).toBeVisible();
  await expectAccessible(page, "settings-budget");
  await page.getByLabel("Daily cap").fill("12.5");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "Save" })).toBeHidden();

  await page.goBack();
  await expect(page.getByText("of $12.50")).toBeVisible();
  await page.getByRole("button", { name: "Retry refused runs" }).click();
  await expect(page.getByText("Retrying 1 run.")).toBeVisible();
  await expect(page.getByRole("table", { name: "Refused runs" })).toBeHidden();
  await sandbox.settle();
  expect(pull.reviews()).toHaveLength(1);

  await page.reload();
  await expect(page.getByRole("table", { name: "Ledger" })).toContainText(`${repo.name}#1`);
  await expectAccessible(page, "spend");
  await page.getByRole("radio", { name: "7 days" }).click();
  await page.getByRole("radio", { name: "Table" }).check();
  await expect(page.getByRole("table", { name: "Spend by day" }).getByRole("row")).toHaveCount(8);
});

test("a nearly used cap shows under any filter and warns admins, and the ledger exports as CSV", async ({
  page,
  sandbox,
  signIn,
}) => {
  const { repo } = await reviewedCart(sandbox, [NULL_CHECK]);
  const unused = await sandbox.repo();
  await sandbox.settle();
  const { spentUsd } = (await sandbox.as("owner").get("/budget")).body;
  await sandbox.settings({ budget: { monthly_usd: spentUsd / 0.875 } });
  await signIn("writer");
  await page.goto(`/spend?repo=${unused.name}`);
  await expect(page.getByRole("meter", { name: "This month" })).toHaveAttribute(
    "aria-valuenow",
    "87",
  );
  await expect(page.getByText("The whole install has used 87%")).toBeVisible();
  await expectAccessible(page, "spend-nearly");

  await signIn();
  await page.goto(`/?repo=${repo.name}`);
  await expect(page.getByText("87% of the monthly cap is used")).toBeVisible();
  await expectAccessible(page, "reviews-cap-warning");
  await page.getByRole("link", { name: "See Spend" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export CSV" }).click();
  const lines = readFileSync(await (await download).path(), "utf8").split("\r\n");
  expect(lines[0]).toMatch(/^\uFEFFtime_utc,repository,pull_request,/);
  expect(lines[1]).toContain(`,${repo.name},1,review,`);
});

test("a merged pull request is reviewed only after a warning", async ({
  page,
  sandbox,
  signIn,
  allowStatus,
}) => {
  allowStatus(409);
  const { repo, pull } = await reviewedCart(sandbox, [NULL_CHECK]);
  await pull.merge();
  await sandbox.settle();
  const runs = async () => (await sandbox.as("owner").get("/runs", pull.ref)).body.runs;
  await signIn();
  await page.goto(`/?repo=${repo.name}`);
  await page.getByRole("button", { name: "Start a run" }).click();
  await page.getByRole("textbox", { name: "Pull request" }).fill("1");
  await page.getByRole("button", { name: "Start", exact: true }).dblclick();
  await expect(page.getByRole("alert")).toContainText(`${repo.name}#1 is merged.`);
  expect(await runs()).toHaveLength(1);
  await page.getByRole("button", { name: "Start anyway" }).click();
  await expect(page.getByText("Started.")).toBeVisible();
  await sandbox.settle();
  expect(await runs()).toHaveLength(2);
});
