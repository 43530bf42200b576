import type { Page } from "@playwright/test";

import { decidePast, thrice } from "../support/past-decisions.ts";
import { expect, test } from "./support/fixtures.ts";
import { expectAccessible } from "./support/looks.ts";

/** Holds the page's writes to `path` back until the returned function is called. */
async function holdWrites(page: Page, path: string) {
  const { promise, resolve } = Promise.withResolvers<void>();
  await page.route(`**/api/v1${path}`, async (route) => {
    if (route.request().method() === "POST") await promise;
    await route.continue();
  });
  return resolve;
}

test.beforeEach(({ allowStatus }) => {
  allowStatus(404);
  allowStatus(409);
});

test("a rule's dialog overwrites nothing unseen, and keeps its text if the rule is deleted", async ({
  page,
  sandbox,
  signIn,
}) => {
  const { name: repo } = await sandbox.repo();
  await sandbox.settle();
  const other = sandbox.as("writer2");
  const { id } = (await other.post("/rules", { repo, name: "Cents", text: "No floats." })).body
    .rule;
  const texts = async () =>
    (await other.get("/rules", { repo })).body.rules.map(({ text }: any) => text);
  await signIn("writer");
  await page.goto(`/guidance?repo=${repo}`);
  await page.getByRole("button", { name: "Edit Cents" }).click();
  const dialog = page.getByRole("dialog");
  const save = dialog.getByRole("button", { name: "Save" });
  await dialog.getByLabel("Rule", { exact: true }).fill("Whole cents only.");
  await other.post("/rules/edit", { repo, id, text: "No floats, but for rates." });
  await save.click();
  await expect(dialog.getByRole("alert")).toContainText("but for rates");
  await expect(save).toBeDisabled();
  expect(await texts()).toEqual(["No floats, but for rates."]);
  await expectAccessible(page, "conflict-rule");

  await dialog.getByRole("button", { name: "Keep my text" }).click();
  await other.post("/rules/delete", { repo, id });
  await save.click();
  await expect(dialog).toContainText("Saving adds it again");
  await save.click();
  await expect(dialog).toBeHidden();
  expect(await texts()).toEqual(["Whole cents only."]);
});

test("a learning's dialog does not turn on what a teammate has turned off", async ({
  page,
  sandbox,
  signIn,
}) => {
  const { name: repo } = await sandbox.repo();
  await sandbox.settle();
  const other = sandbox.as("writer2");
  const { id } = (await other.post("/learnings", { repo, text: "Prices are cents." })).body
    .learning;
  const stored = async () => (await other.get("/learnings", { repo, id })).body.learnings[0];
  await signIn("writer");
  await page.goto(`/learning?repo=${repo}&status=active`);
  await page.getByRole("button", { name: `Edit ${id}` }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("textbox", { name: "Learning" }).fill("Prices are whole cents.");
  await expect(dialog).toContainText("Backtest");
  await other.post("/learnings/feedback", { repo, id, rating: "down", reason: "Not for yen" });
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(dialog.getByRole("alert")).toContainText("Why it is off: Not for yen");
  expect(await stored()).toMatchObject({ status: "off", text: "Prices are cents." });

  await dialog.getByRole("button", { name: "Keep my text" }).click();
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(dialog).toBeHidden();
  expect(await stored()).toMatchObject({ status: "active", text: "Prices are whole cents." });
});

test("building a profile replaces nothing until a person has seen the difference", async ({
  page,
  sandbox,
  signIn,
}) => {
  const { name: repo } = await sandbox.repo({ files: { "src/billing/pay.ts": "pay();\n" } });
  await sandbox.settle();
  const other = sandbox.as("writer2");
  const write = (summary: string, revision: number | null) =>
    other.post("/profile", {
      repo,
      revision,
      markdown: `# Repository profile\n\n## Summary\n\n${summary}\n`,
    });
  await write("Written by hand.", null);
  await signIn("writer");
  await page.goto(`/guidance?repo=${repo}&tab=profile`);
  await expect(page.locator(".cm-lineNumbers")).toContainText("5");
  const release = await holdWrites(page, "/profile/build");
  await page.getByRole("button", { name: "Build again" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Build" }).click();
  await write("Saved meanwhile.", 1);
  release();
  const draft = page.getByRole("region", { name: "The model's draft" });
  await expect(draft.getByRole("deletion").filter({ hasText: "Saved meanwhile." })).toBeVisible();
  await expectAccessible(page, "conflict-profile");
  await draft.getByRole("button", { name: "Discard the draft" }).click();
  expect((await other.get("/profile", { repo })).body).toMatchObject({ revision: 2 });
});

test("restoring a revision names the rules that it removes, and a lost answer leaves no edit", async ({
  page,
  sandbox,
  signIn,
  allowStatus,
}) => {
  allowStatus(502);
  const { name: repo } = await sandbox.repo();
  await sandbox.settle();
  const target = `repo:${repo}`;
  const other = sandbox.as("writer2");
  await other.post("/skills", { target, markdown: "Be brief.\n", message: "First words" });
  await signIn("writer");
  await page.goto(`/guidance?repo=${repo}&tab=skill&target=repo`);
  await page.route("**/api/v1/skills", async (route) => {
    await route.fetch();
    await route.fulfill({ status: 502, body: "Bad gateway" });
  });
  const editor = page.getByRole("textbox", { name: "Override of" });
  await editor.fill("Be very brief.");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(page.getByRole("region", { name: "History" })).toContainText("Revision 2");
  await other.post("/skills/rules", { target, text: "Name the currency" });
  await page.reload();
  await expect(editor).toContainText("Name the currency");
  await expect(page.getByText("Unsaved")).toBeHidden();

  const dialog = page.getByRole("dialog");
  await page.getByRole("button", { name: "First words" }).click();
  await dialog.getByRole("button", { name: "Restore as a new revision" }).click();
  await expect(dialog).toContainText("This removes 1 team rule:Name the currency.");
  await other.post("/skills/rules", { target, text: "Round once" });
  await dialog.getByRole("button", { name: "Restore", exact: true }).click();
  await expect(dialog).toContainText("This removes 2 team rules");
  await expectAccessible(page, "conflict-restore");
  expect((await other.get("/skills", { target })).body.teamRules).toHaveLength(2);
});

test("the second person to accept a suggestion keeps their text", async ({
  page,
  sandbox,
  signIn,
}) => {
  const repo = await sandbox.repo();
  await sandbox.settle();
  const target = `repo:${repo.name}`;
  const other = sandbox.as("writer2");
  await other.post("/skills", { target, markdown: "Be brief.\n" });
  await decidePast(sandbox, repo, thrice("Magic number in a timeout"), {
    skill: `repo:${repo.id}`,
  });
  await signIn("writer");
  await page.goto(`/learning?repo=${repo.name}&tab=suggested`);
  const card = page.getByRole("article", { name: "Magic number in a timeout" });
  await card.getByRole("textbox").fill("Timeouts may be literals");
  const [{ signature }] = (await other.get("/suggestions", { repo: repo.name })).body.suggestions;
  await other.post("/suggestions/accept", { signature, text: "Leave magic numbers alone" });
  await card.getByRole("button", { name: "Accept" }).click();
  await expect(card.getByRole("alert")).toContainText("already a rule: Leave magic numbers alone");
  await expect(card.getByRole("textbox")).toHaveValue("Timeouts may be literals");
  await expectAccessible(page, "conflict-suggestion");
  await card.getByRole("button", { name: "Add it to" }).click();
  await expect(card).toBeHidden();
  expect((await other.get("/skills", { target })).body.teamRules).toHaveLength(2);
});

test("settings keep what is typed during a save, and show a value that someone else set", async ({
  page,
  sandbox,
  signIn,
}) => {
  const budget = async () => (await sandbox.as("owner").get("/settings")).body.budget;
  await signIn();
  await page.goto("/settings?tab=budget");
  const release = await holdWrites(page, "/settings");
  const save = page.getByRole("button", { name: "Save" });
  await page.getByLabel("Monthly cap").fill("300");
  await save.click();
  await page.getByLabel("Monthly cap").fill("301");
  await page.getByLabel("Daily cap").fill("31");
  release();
  await expect(page.getByText("Saved.", { exact: true })).toBeVisible();
  await expect(page.getByLabel("Monthly cap")).toHaveValue("301");
  await expect(page.getByText("2 unsaved changes")).toBeVisible();

  await sandbox.settings({ budget: { daily_usd: 77 } });
  await save.click();
  await expect(page.getByRole("alert")).toContainText("someone set Daily cap to 77");
  expect(await budget()).toMatchObject({ monthly_usd: 300, daily_usd: 77 });
  await expectAccessible(page, "conflict-settings");
  await page.getByRole("button", { name: "Keep my values" }).click();
  await save.click();
  await expect(save).toBeHidden();
  expect(await budget()).toMatchObject({ monthly_usd: 301, daily_usd: 31 });
});

test("a price that someone set meanwhile is shown before it is replaced", async ({
  page,
  sandbox,
  signIn,
}) => {
  const price = (usd: number) => ({ input: usd, output: usd, cache_write: usd, cache_read: usd });
  const saved = async () => (await sandbox.as("owner").get("/settings")).body.prices;
  await signIn("owner");
  await page.goto("/settings?tab=budget");
  await page.getByRole("button", { name: "Set a price" }).click();
  const dialog = page.getByRole("dialog");
  const save = dialog.getByRole("button", { name: "Save" });
  await dialog.getByLabel("Model").fill("own-model");
  for (const field of await dialog.getByPlaceholder("Dollars").all()) await field.fill("2");
  await sandbox.settings({ prices: { "own-model": price(7) } });
  await save.click();
  await expect(dialog.getByRole("alert")).toContainText("someone set this price to $7");
  expect(await saved()).toEqual({ "own-model": price(7) });

  await dialog.getByRole("button", { name: "Keep my values" }).click();
  await save.click();
  await expect(dialog).toBeHidden();
  await sandbox.settings({
    prices: { "own-model": { ...(await saved())["own-model"], input: 3 } },
  });
  await page.getByRole("button", { name: "Remove" }).click();
  await expect(page.getByText("Someone changed prices.own-model")).toBeVisible();
  expect(await saved()).toEqual({ "own-model": { ...price(2), input: 3 } });
});
