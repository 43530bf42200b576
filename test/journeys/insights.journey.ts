import { readFileSync } from "node:fs";

import { CART, NULL_CHECK, ROUNDING } from "../support/cart.ts";
import { expect, test } from "./support/fixtures.ts";
import { expectAccessible } from "./support/looks.ts";

const DAY_MS = 86_400_000;

test("rates show as counts until there are 20, beside outcomes and the replay", async ({
  page,
  sandbox,
  signIn,
}) => {
  const repo = await sandbox.repo({ private: true });
  await sandbox.settle();
  await signIn();
  await page.goto(`/insights?repo=${repo.name}`);
  await expect(page.getByText("Nothing posted or decided in the last 30 days")).toBeVisible();
  await expectAccessible(page, "insights-empty");

  sandbox.model.script({ findings: [NULL_CHECK, ROUNDING] });
  const pull = await repo.openPull({ files: { "cart.ts": CART } });
  await sandbox.settle();
  sandbox.model.script({ findings: [], rulings: [{ number: 1, fixed: true }] });
  await pull.push({ files: { "cart.ts": CART.replace("discount.rate", "discount?.rate ?? 1") } });
  await sandbox.settle();
  await pull.merge();
  await sandbox.settle();
  // Four a day for twelve days, of which one is dropped: no single day has a rate.
  const rows = Array.from({ length: 48 }, (_, index) => ({
    repo: repo.name,
    pr: 100 + index,
    body: `Complaint${index}`,
    outcome: index % 4 === 0 ? "dropped" : "kept",
    time: Date.now() - (11 - Math.floor(index / 4)) * DAY_MS,
  }));
  await sandbox.as("owner").post("/history/rows", { rows });

  await page.reload();
  const figure = (label: string) =>
    page.locator(".stat", { has: page.getByText(label, { exact: true }) }).locator(".figure");
  await expect(figure("Findings fixed")).toHaveText("1");
  await expect(figure("Cost per fixed finding")).toContainText("$");
  await expect(figure("Fix-accept rate")).toHaveText("1 of 2");
  await expect(figure("Keep rate")).toHaveText("75%");
  await expect(page.getByRole("table", { name: "By repository" })).toContainText("Incomplete");
  await expect(page.getByRole("figure", { name: "Rates of posted findings" })).toBeHidden();
  await expectAccessible(page, "insights");

  await page.getByRole("radio", { name: "7 days" }).click();
  const chart = page.getByRole("figure", { name: "Rates of staged findings" });
  await chart.getByRole("radio", { name: "Table" }).check();
  // The first day has a rate only because it reaches back before the period.
  await expect(chart.locator("td[data-header='Keep rate']")).toHaveText(Array(7).fill("75%"));

  await page.getByRole("tab", { name: "Outcomes" }).click();
  await expect(figure("Unaddressed")).toHaveText("1");
  await expect(page.getByRole("table", { name: "Outcomes" })).toContainText(ROUNDING.title);
  await expectAccessible(page, "insights-outcomes");
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export eval cases" }).click();
  const cases = readFileSync(await (await download).path(), "utf8")
    .trim()
    .split("\n");
  expect(cases.map((line) => JSON.parse(line))).toContainEqual(
    expect.objectContaining({
      source: "fixed",
      expected: expect.objectContaining({ should_fire: true }),
    }),
  );

  await page.getByRole("tab", { name: "Filter and replay" }).click();
  await expect(figure("State")).toHaveText("Watching");
  await expect(figure("Rejected findings removed")).toHaveText("0 of 12");
  await expectAccessible(page, "insights-filter");
});
