import { mkdirSync, writeFileSync } from "node:fs";

import { decidePast, thrice } from "../support/past-decisions.ts";
import { expect, test } from "./support/fixtures.ts";
import { expectAccessible } from "./support/looks.ts";

test("a suggestion is dismissed, restored, drafted, reworded and accepted @core", async ({
  page,
  sandbox,
  signIn,
}) => {
  await sandbox.settings({ budget: { shared_drafts: false } });
  const repo = await sandbox.repo({ private: true });
  await decidePast(sandbox, repo, thrice("Wildcard import hides names"));
  await decidePast(sandbox, repo, ["Wildcard import hides a cycle"], { kind: "kept" });
  await signIn("writer");
  await page.goto(`/learning?repo=${repo.name}&tab=suggested`);
  const card = page.getByRole("article", { name: "Wildcard import hides names" });
  await expect(card).toContainText("Dropped 3 times on 3 pull requests");
  await expect(card).toContainText("3 rejected and 1 kept");
  await expect(card.getByRole("list", { name: "Evidence" }).getByRole("link")).toHaveCount(3);
  await expect(page.getByRole("link", { name: "Connect a key" })).toHaveAttribute(
    "href",
    "/settings?tab=account",
  );
  await expect(card.getByRole("button", { name: "Draft a rule" })).toBeHidden();

  await card.getByRole("button", { name: "Dismiss" }).click();
  await page.getByLabel("Why").fill("Not yet");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Nothing to suggest")).toBeVisible();
  await page.getByRole("switch", { name: "Show dismissed" }).click();
  await expect(card).toContainText(/Dismissed by writer.*Not yet/);
  await expectAccessible(page, "skills-dismissed");
  await sandbox.settings({ budget: { shared_drafts: true } });
  await card.getByRole("button", { name: "Undo dismissal" }).click();

  await expect(card.getByRole("button", { name: "Draft a rule" })).toBeVisible();
  expect(sandbox.model.log).toHaveLength(0);
  await card.getByRole("button", { name: "Draft a rule" }).click();
  await expect(card.getByRole("textbox")).toHaveValue(/wildcard/i);
  await expect(card).toContainText(`${repo.name}, which is private`);
  await expect(card.getByRole("button", { name: "Accept" })).toBeDisabled();
  await card.getByRole("checkbox").check();
  await expectAccessible(page, "skills-suggestion");
  await card.getByRole("textbox").fill("Leave wildcard imports alone");
  await card.getByRole("button", { name: "Accept" }).click();
  await expect(page.getByText("Nothing to suggest")).toBeVisible();
  await expect(page.getByRole("region", { name: "Suggested rules" })).toBeFocused();

  const { body } = await sandbox.as("owner").get("/skills", { target: "team" });
  expect(body.teamRules).toContain("Leave wildcard imports alone.");
  expect(body.saved.author.login).toBe("writer");
  expect(sandbox.model.log).toHaveLength(1);
});

test("an edit outlives a reload and a conflict, and the built-in can be restored and undone", async ({
  page,
  sandbox,
  signIn,
  allowStatus,
}) => {
  allowStatus(409);
  const repo = await sandbox.repo();
  await decidePast(sandbox, repo, ["Unrounded total"], { kind: "kept", skill: `repo:${repo.id}` });
  const target = `repo:${repo.name}`;
  const other = sandbox.as("writer2");
  const savedText = async () => (await other.get("/skills", { target })).body.markdown;
  await signIn("writer");
  await page.goto(`/guidance?repo=${repo.name}&tab=skill&target=repo`);
  await expect(page.getByText("No skill here")).toBeVisible();
  await expect(page.getByRole("row", { name: `Override of ${repo.name} 1 of 1` })).toBeVisible();
  await page.getByLabel("New rule").fill("check each unrounded total");
  await expect(page.getByText("0 rejected and 1 kept")).toBeVisible();
  await page.getByRole("button", { name: "Add rule" }).click();
  const applies = page.getByRole("region", { name: "Which skill applies" });
  await expect(applies).toContainText(`Override of ${repo.name}, revision 1`);

  const editor = page.getByRole("textbox", { name: "Override of" });
  await editor.press("Control+Home");
  await page.keyboard.insertText("Read the tests first.\n");
  await page.reload();
  await expect(editor).toContainText("Read the tests first.");
  await other.post("/skills/rules", { target, text: "Name the currency" });
  const save = page.getByRole("button", { name: "Save", exact: true });
  await save.click();
  await expect(page.getByRole("alert")).toContainText(
    /writer2 saved revision 2.*Name the currency/,
  );
  await expect(save).toBeDisabled();
  await expectAccessible(page, "skills-conflict");
  await page.getByRole("button", { name: "Merge into my text" }).click();
  await page.getByLabel("What changed").fill("Tests first");
  await save.click();
  await expect(applies).toContainText("revision 3");
  await expect(save).toBeDisabled();
  await expect(save).toBeFocused();
  const merged = await savedText();
  expect(merged).toMatch(/^Read the tests first\.\n[^]*- Name the currency\./);

  const dialog = page.getByRole("dialog");
  await page.getByRole("button", { name: "Restore built-in", exact: true }).click();
  await expect(dialog.getByRole("button", { name: "Restore" })).toBeDisabled();
  await dialog.getByRole("textbox").fill("restore built-in");
  await page.keyboard.press("Enter");
  await expect(applies).toContainText("revision 4");
  expect(await savedText()).not.toContain("Name the currency");

  await page.getByRole("button", { name: "Clear", exact: true }).click();
  await dialog.getByRole("button", { name: "Clear" }).click();
  await expect(applies).toContainText("Team default");
  await expect(page.locator("main :focus")).toHaveCount(1);
  await page.getByRole("button", { name: "Tests first" }).click();
  await expect(dialog.getByRole("insertion")).toHaveText("+ Read the tests first.");
  await expectAccessible(page, "skills-revision");
  await dialog.getByRole("button", { name: "Restore as a new revision" }).click();
  await dialog.getByRole("button", { name: "Restore", exact: true }).click();
  await expect(applies).toContainText("revision 6");
  expect(await savedText()).toBe(merged);

  const selector = applies.getByRole("switch");
  await selector.click();
  await expect(applies).toContainText("override comes first");
  await selector.click();
  await expect(applies).not.toContainText("override comes first");
});

test("an admin uploads a library folder, builds a profile, and learns of a path that is gone", async ({
  page,
  sandbox,
  signIn,
}, testInfo) => {
  const repo = await sandbox.repo({
    files: { "src/billing/pay.ts": "pay();\n", "src/a.ts": "a();\n", "src/b.ts": "b();\n" },
  });
  const folder = testInfo.outputPath("mine");
  mkdirSync(`${folder}/broken`, { recursive: true });
  writeFileSync(
    `${folder}/SKILL.md`,
    "\uFEFF---\r\nname: money\r\ndescription: Sums\r\n---\r\nUse cents.",
  );
  writeFileSync(`${folder}/broken/SKILL.md`, "No frontmatter");
  await signIn();
  await page.goto(`/guidance?repo=${repo.name}&tab=library`);
  await page.locator("input[type=file]").setInputFiles(folder);
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText(/Added money.*Skipped mine\/broken/);
  await page.keyboard.press("Escape");
  await expectAccessible(page, "skills-library");
  await page.getByRole("button", { name: "Read money" }).click();
  await expect(dialog).toContainText("Use cents.");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Remove money" }).click();
  await dialog.getByRole("button", { name: "Remove" }).click();
  await expect(page.getByText("Skill removed.")).toBeVisible();

  await page.getByRole("tab", { name: "Profile" }).click();
  await page.getByRole("button", { name: "Build a profile" }).click();
  await dialog.getByRole("button", { name: "Build" }).click();
  await page.getByRole("button", { name: "Save as the profile" }).click();
  await expect(page.getByRole("textbox", { name: "Profile of" })).toContainText("src/billing");
  await repo.commit({ "src/billing/pay.ts": null });
  await page.reload();
  await expect(page.getByText("Paths that no longer fit")).toBeVisible();
  await expectAccessible(page, "skills-profile");
});
