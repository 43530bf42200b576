import { CART, NULL_CHECK, reviewedCart, ROUNDING } from "../support/cart.ts";
import { expect, test } from "./support/fixtures.ts";
import { expectAccessible, expectLoaded } from "./support/looks.ts";

test("a first run is started by its address, is seen running and then waits", async ({
  page,
  sandbox,
  signIn,
}) => {
  const repo = await sandbox.repo();
  await sandbox.settle();
  await signIn("writer2");
  await page.goto(`/?repo=${repo.name}`);
  await expect(page.getByRole("region", { name: "No run yet" })).toContainText(
    "Get a first review",
  );
  await expectAccessible(page, "reviews-empty");

  sandbox.model.script({ findings: [NULL_CHECK, ROUNDING] });
  const title = "Total a cart <script>alert(1)</script>";
  await repo.openPull({ files: { "cart.ts": CART }, title, draft: true });
  await sandbox.settle();
  await sandbox.queue("REVIEWS").hold();
  await page.getByRole("button", { name: "Start a run" }).click();
  const pull = page.getByRole("textbox", { name: "Pull request" });
  await pull.fill("the cart one");
  await pull.press("Enter");
  await expect(page.getByText("Give a number such as 12")).toBeVisible();
  await pull.fill(`https://github.com/${repo.name}/pull/1/files`);
  await expectAccessible(page, "reviews-start");
  await pull.press("Enter");
  await expect(page.getByRole("table", { name: "Running runs" })).toContainText("Queued");

  await sandbox.queue("REVIEWS").release();
  const waiting = page.getByRole("table", { name: "Waiting runs" });
  await expect(waiting).toContainText(title);
  await expect(waiting).toContainText("1 high");
  await expect(page.getByText("Nothing is running")).toBeVisible();

  const mine = async (user: string) =>
    (await sandbox.as(user).get("/runs", { repo: repo.name, group: "waiting", mine: true })).body
      .runs;
  expect(await mine("writer"), "its author's").toHaveLength(1);
  expect(await mine("writer2"), "the asker's").toHaveLength(1);
  await signIn("owner");
  await page.reload();
  await page.getByRole("radio", { name: "Mine" }).click();
  await expect(page.getByText("Nothing of yours is waiting")).toBeVisible();
});

test("a refused run says why and is retried, and opening any page calls no model", async ({
  page,
  sandbox,
  signIn,
}) => {
  const { repo } = await reviewedCart(sandbox, [NULL_CHECK, ROUNDING], { title: "Total a cart" });
  await sandbox.settings({ budget: { daily_usd: 0 } });
  await repo.openPull({ files: { "tax.ts": "export const tax = 0.2;\n" }, title: "Add tax" });
  await sandbox.settle();
  await sandbox.settings({ budget: { daily_usd: 50 } });
  await signIn();
  await page.goto(`/?repo=${repo.name}`);
  const ended = page.getByRole("table", { name: "Ended runs" });
  await expect(ended).toContainText("budget.daily_usd");
  await expectAccessible(page, "reviews");
  await ended.getByRole("button", { name: "Retry" }).click();
  await expect(ended.getByRole("row").filter({ hasText: "Posted" })).toHaveCount(2);
  await sandbox.settle();

  const calls = sandbox.model.log.length;
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Next row");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  for (const key of "jjj") await page.keyboard.press(key);
  await expect(ended.getByRole("row", { name: "Total a cart" })).toBeFocused();
  await page.keyboard.press("Enter");
  const { runs } = (await sandbox.as("owner").get("/runs", { repo: repo.name, number: 1 })).body;
  await expect(page).toHaveURL(`/pulls/${repo.name}/1?run=${runs[0].id}`);
  await expectLoaded(page);
  const destinations = await page
    .getByRole("banner")
    .getByRole("navigation")
    .getByRole("link")
    .all();
  expect(destinations).toHaveLength(7);
  for (const destination of destinations) {
    await destination.click();
    await expect(page.locator("h1")).toHaveText((await destination.innerText()).split("\n")[0]!);
    expect(new URL(page.url()).searchParams.get("repo")).toBe(repo.name);
    await expectLoaded(page);
    for (const tab of await page.getByRole("tablist").first().getByRole("tab").all()) {
      await tab.click();
      await expect(tab).toHaveAttribute("aria-selected", "true");
      await expectLoaded(page);
    }
  }
  await sandbox.settle();
  expect(sandbox.model.log).toHaveLength(calls);
});
