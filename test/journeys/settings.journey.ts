import { expect, test } from "./support/fixtures.ts";
import { expectAccessible } from "./support/looks.ts";

test("a token is shown once, works, and stops working when it is revoked", async ({
  page,
  sandbox,
  signIn,
}) => {
  const name = "<script>alert(1)</script> ci";
  await signIn();
  await page.goto("/settings?tab=tokens");
  await page.getByRole("button", { name: "New token" }).click();
  await page.getByLabel("Name").fill(name);
  await page.getByRole("checkbox", { name: "reviews:write" }).check();
  await expectAccessible(page, "settings-new-token");
  await page.getByRole("button", { name: "Make token" }).dblclick();
  const token = await page.getByRole("textbox", { name: "Token" }).inputValue();
  await page.getByRole("button", { name: "Done" }).click();
  const me = () =>
    fetch(`${sandbox.url}/api/v1/me`, { headers: { authorization: `Bearer ${token}` } });
  expect(await (await me()).json()).toMatchObject({
    kind: "agent",
    scopes: ["read", "reviews:write"],
  });
  expect(await page.content()).not.toContain(token);
  await expect(page.getByRole("button", { name: `Revoke ${name}` })).toHaveCount(1);

  await page.getByRole("button", { name: `Revoke ${name}` }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByText("Token revoked.")).toBeVisible();
  expect((await me()).status).toBe(401);

  await page.getByRole("tab", { name: "Audit log" }).click();
  await expect(page.getByRole("row", { name: "token.revoke" }).first()).toBeVisible();
  await expectAccessible(page, "settings-audit");
  await page.getByRole("tab", { name: "Health" }).click();
  await expect(page.getByText("secrets are in place")).toBeVisible();
  await expectAccessible(page, "settings-health");
});

test("the audit log names skills and tokens in words, and its filter keeps every action", async ({
  page,
  sandbox,
  signIn,
}) => {
  const repo = await sandbox.repo();
  await sandbox.settle();
  const owner = sandbox.as("owner");
  await owner.post("/skills", { target: `repo:${repo.name}`, markdown: "Be brief." });
  const { token } = (await owner.post("/tokens", { name: "Deploy bot", scopes: ["repos:write"] }))
    .body;
  await sandbox.as({ token }).post("/repos/settings", { repo: repo.name, mode: "staged" });
  for (let note = 0; note < 50; note++) {
    await owner.post("/notes", { repo: repo.name, kind: "patterns", text: `Note ${note}` });
  }
  await signIn();
  await page.goto(`/settings?tab=audit&repo=${repo.name}&action=skill.save`);
  const log = page.getByRole("table", { name: "Audit log" });
  await expect(log).toContainText(`Override of ${repo.name} from nothing to revision 1`);
  await page.getByLabel("Action").selectOption("repository_setting.change");
  await expect(log).toContainText("mode from auto to staged");
  await expect(log).toContainText("by the token Deploy bot");
});

test("a writer overrides a repository's setting and takes it back, but cannot move the gate or a cap", async ({
  page,
  sandbox,
  signIn,
  allowStatus,
}) => {
  allowStatus(400);
  const repo = await sandbox.repo();
  await sandbox.settle();
  await signIn("writer");
  await page.goto(`/settings?repo=${repo.name}`);
  await expect(page.getByRole("combobox", { name: "Gate" })).toBeDisabled();
  await page.getByRole("combobox", { name: "Mode" }).selectOption("staged");

  await page.getByRole("tab", { name: "Budget" }).click();
  await page
    .getByRole("dialog", { name: "Leave without saving?" })
    .getByRole("button", { name: "Cancel" })
    .click();
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByRole("button", { name: "Use default for Mode" }).waitFor();
  await page.reload();
  await expect(page.getByRole("combobox", { name: "Mode" })).toHaveValue("staged");
  await expectAccessible(page, "settings-repository");

  await page.getByRole("button", { name: "Use default for Mode" }).click();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("button", { name: "Save" })).toBeHidden();
  await expect(page.getByRole("combobox", { name: "Mode" })).toHaveValue("auto");

  await page.getByRole("tab", { name: "Budget" }).click();
  await expect(page.getByLabel("Monthly cap")).toBeDisabled();

  await page.getByRole("tab", { name: "Your skill and key" }).click();
  await page.getByLabel("Anthropic API key").fill("short");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("API key is too short. Paste the whole key");
  await page.getByLabel("Anthropic API key").fill("not-a-real-key");
  await page.getByRole("button", { name: "Connect" }).click();
  await page.getByRole("button", { name: "Remove key" }).click();
  await expect(page.getByLabel("Anthropic API key")).toHaveValue("");
});

test("an admin finds a person's id and allows them in", async ({ page, sandbox, signIn }) => {
  await sandbox.repo();
  await sandbox.settle();
  await signIn();
  await page.goto("/settings?tab=access");
  await page.getByLabel("Login or id").fill("nobody");
  await page.keyboard.press("Enter");
  await expect(page.getByText("GitHub knows no such account.")).toBeVisible();
  await page.getByLabel("Login or id").fill("@reader");
  await page.keyboard.press("Enter");
  await expect(page.getByText("reader has the id 4")).toBeVisible();

  await page.getByLabel("Allowlist").fill("reader");
  await expect(page.getByText("not a login")).toBeVisible();
  await page.getByLabel("Allowlist").fill("4,\n 4 ");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByLabel("Allowlist")).toHaveValue("4");
  await expect(sandbox.cookie("reader")).resolves.toContain("session");

  await page.getByRole("tab", { name: "Install" }).click();
  await expect(page.getByRole("combobox", { name: "Judge" })).toBeVisible();
  await expectAccessible(page, "settings-install");
});
