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
