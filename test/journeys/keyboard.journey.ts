import type { Locator, Page } from "@playwright/test";

import { NULL_CHECK, reviewedCart, ROUNDING } from "../support/cart.ts";
import { expect, test } from "./support/fixtures.ts";

const MOST_TABS = 40;

async function tabTo(page: Page, control: Locator) {
  await expect(control).toBeVisible();
  for (let presses = 0; presses < MOST_TABS; presses++) {
    if (await control.and(page.locator(":focus")).count()) return;
    await page.keyboard.press("Tab");
  }
  throw new Error(`${MOST_TABS} presses of Tab did not reach ${String(control)}.`);
}

async function press(page: Page, name: string) {
  await tabTo(page, page.getByRole("button", { name, exact: true }).last());
  await page.keyboard.press("Enter");
}

async function openTab(page: Page, name: string) {
  const selected = page.getByRole("tab", { selected: true });
  await tabTo(page, selected);
  while (!(await selected.innerText()).startsWith(name)) {
    const before = await selected.innerText();
    await page.keyboard.press("ArrowRight");
    await expect(selected).not.toHaveText(before, { useInnerText: true });
  }
}

test("by keyboard alone, a person posts a review, writes a rule, stops a learning and sets a cap", async ({
  page,
  sandbox,
  signIn,
}) => {
  await sandbox.settings({ repository_defaults: { mode: "staged" } });
  const { repo, pull } = await reviewedCart(sandbox, [NULL_CHECK, ROUNDING]);
  const owner = sandbox.as("owner");
  await owner.post("/learnings", { repo: repo.name, text: "Prices are cents." });
  await signIn();
  await page.goto(`/?repo=${repo.name}`);
  await expect(page.getByRole("table", { name: "Waiting runs" })).toBeVisible();
  await page.keyboard.type("j\n");
  await expect(page.getByRole("checkbox", { name: "Post F1" })).toBeVisible();
  await page.keyboard.type("jxp", { delay: 100 });
  await tabTo(page, page.getByRole("dialog").getByRole("button", { name: /^Post/ }));
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(pull.inlineComments()).toHaveLength(1);

  await page.keyboard.type("gg");
  await press(page, "New rule");
  await expect(page.getByLabel("Name", { exact: true })).toBeFocused();
  await page.keyboard.type("Cents");
  await page.keyboard.press("Tab");
  await page.keyboard.type("No floats.");
  await press(page, "Save");
  await expect(page.getByRole("article", { name: "Cents" })).toBeVisible();
  await expect(page.getByRole("button", { name: "New rule" })).toBeFocused();

  await page.keyboard.type("gl");
  await press(page, "Turn off");
  await expect(page.getByLabel("Why")).toBeFocused();
  await page.keyboard.type("Not for yen\n");
  await expect(page.getByText("Why it is off: Not for yen")).toBeVisible();
  await expect(page.getByRole("dialog")).toBeHidden();

  await page.keyboard.type("g,");
  await expect(page).toHaveTitle("Settings · Winnow");
  await openTab(page, "Budget");
  await tabTo(page, page.getByLabel("Monthly cap"));
  await page.keyboard.type("123\n");
  await expect(page.getByText("Saved.", { exact: true })).toBeVisible();
  expect((await owner.get("/settings")).body.budget.monthly_usd).toBe(123);
});
