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
