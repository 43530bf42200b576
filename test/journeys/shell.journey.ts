import { expect, test } from "./support/fixtures.ts";
import { expectAccessible } from "./support/looks.ts";

test("a visitor signs in with GitHub, lands on the page they asked for, and signs out @core", async ({
  page,
}) => {
  await page.goto("/spend");
  await expectAccessible(page, "sign-in");
  await page.getByRole("link", { name: "Sign in with GitHub" }).click();
  await page.locator("a[href*='login=owner']").click();
  await expect(page.getByRole("heading", { name: "Spend", level: 1 })).toBeVisible();

  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(page.getByRole("link", { name: "Sign in with GitHub" })).toBeVisible();
});

test("the keyboard reaches the content and other pages, and the theme outlasts a reload", async ({
  page,
  signIn,
}) => {
  await signIn();
  await page.goto("/no/such/page");
  await expect(page).toHaveTitle("Page not found · Winnow");
  await expectAccessible(page, "not-found");

  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("main")).toBeFocused();
  await page.keyboard.type("gp");
  await expect(page).toHaveTitle("Spend · Winnow");
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Go to Findings");
  await expectAccessible(page, "keys");
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: "Switch to light" }).click();
  await page.getByRole("button", { name: "Switch to dark" }).click();
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("the addresses of Skills, Knowledge and Learnings lead to the same views", async ({
  page,
  sandbox,
  signIn,
}) => {
  const repo = await sandbox.repo();
  await sandbox.settle();
  await signIn();
  for (const [address, tab, shown] of [
    ["/skills?", "Suggested rules", "Nothing to suggest"],
    ["/skills?target=own&", "Review skill", "Only you can read it."],
    ["/knowledge?tab=markdown&", "Rules and notes", "Copy as Markdown"],
    ["/knowledge?tab=learnings&status=off&", "Learnings", "No learning fits"],
    ["/learnings?", "Decisions", "No decision yet"],
  ] as const) {
    await page.goto(`${address}repo=${repo.name}`);
    await expect(page.getByRole("tab", { selected: true })).toHaveText(tab);
    await expect(page.getByText(shown)).toBeVisible();
    await expect(page.getByLabel("Repository", { exact: true })).toHaveValue(repo.name);
  }
});

test("an ended sign-in says so, and loses nothing that was typed", async ({
  page,
  context,
  signIn,
  allowStatus,
}) => {
  allowStatus(401);
  await signIn();
  await page.goto("/settings?tab=tokens");
  await page.getByRole("button", { name: "New token" }).click();
  await page.getByLabel("Name").fill("Half typed");
  await context.clearCookies();
  await page.getByRole("button", { name: "Make token" }).click();
  await expect(page.getByRole("heading", { name: "Your sign-in has ended" })).toBeVisible();
  await expect(page.getByRole("dialog")).toBeHidden();
  await expectAccessible(page, "sign-in-ended");

  await signIn();
  await page.evaluate("dispatchEvent(new Event('visibilitychange'))");
  await expect(page.getByLabel("Name")).toHaveValue("Half typed");
  await page.getByRole("button", { name: "Make token" }).click();
  await expect(page.getByRole("heading", { name: "Copy your token" })).toBeVisible();
});

test("someone who lost access is told so, can sign out, and is refused on a styled page", async ({
  page,
  sandbox,
  signIn,
  allowStatus,
}) => {
  allowStatus(403);
  await sandbox.repo();
  await sandbox.settle();
  await signIn("writer");
  await sandbox.settings({ access: { writers: false } });
  await page.goto("/");
  await expect(page.getByRole("heading", { name: "You no longer have access" })).toBeVisible();
  await expectAccessible(page, "no-access");
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.getByRole("link", { name: "Sign in with GitHub" }).click();
  await page.locator("a[href$='login=writer']").click();
  await expect(page.getByRole("heading", { name: "Not signed in" })).toBeVisible();
  await expect(page.getByRole("main")).toHaveCSS("display", "grid");
  await expectAccessible(page, "sign-in-refused");
});
