import { CART, NULL_CHECK, reviewedCart } from "../support/cart.ts";
import { expect, test } from "./support/fixtures.ts";
import { expectAccessible } from "./support/looks.ts";

test("a run that waits out an outage says so, and health is not green meanwhile", async ({
  page,
  sandbox,
  signIn,
}) => {
  await sandbox.settings({ jobs: { retry_seconds: 0.5 } });
  sandbox.model.faults.add({ status: 529, times: 1000 });
  const repo = await sandbox.repo();
  await repo.openPull({ files: { "cart.ts": CART } });
  await signIn();
  await page.goto(`/?repo=${repo.name}`);
  await expect(page.getByText("1 run waits for Anthropic")).toBeVisible();
  await expectAccessible(page, "reviews-outage");
  await page.goto("/settings?tab=health");
  await expect(page.getByText("some of its work is held up")).toBeVisible();
  await page.goto(`/pulls/${repo.name}/1`);
  await expect(page.getByText("A review waits for Anthropic")).toBeVisible();
  sandbox.model.faults.clear();
  await sandbox.settle();
  await expect(page.getByText("A review waits for Anthropic")).toBeHidden();
});

test("a rejected key shows on every page until an admin resumes", async ({
  page,
  sandbox,
  signIn,
  allowStatus,
}) => {
  allowStatus(503);
  sandbox.model.faults.add({ status: 401, times: 1 });
  await reviewedCart(sandbox, [NULL_CHECK]);
  await signIn();
  await page.goto("/settings?tab=health");
  await expect(page.getByText("This install needs mending.")).toBeVisible();
  await expect(page.getByText("Reviews are paused.")).toBeVisible();
  await expectAccessible(page, "health-paused");
  await page.getByRole("link", { name: "See Spend" }).click();
  await page.getByRole("button", { name: "Resume now" }).click();
  await expect(page.getByText("Spending resumed.")).toBeVisible();
});

test("failed runs are retried together, and a second refusal shows without a reload", async ({
  page,
  sandbox,
  signIn,
}) => {
  sandbox.model.faults.add({ status: 400, times: 1 });
  const { repo } = await reviewedCart(sandbox, [NULL_CHECK]);
  await sandbox.settings({ budget: { daily_usd: 0 } });
  await signIn();
  await page.goto(`/?repo=${repo.name}`);
  await expect(page.getByText("1 run of an open pull request failed.")).toBeVisible();
  await sandbox.queue("REVIEWS").hold();
  await page.getByRole("button", { name: "Retry failed runs" }).dblclick();
  await expect(page.getByText("Retrying 1 run.")).toBeVisible();
  await page.keyboard.type("gp");
  await expect(page.getByRole("table", { name: "Ledger" })).toBeVisible();
  await sandbox.queue("REVIEWS").release();
  await expect(page.getByRole("table", { name: "Refused runs" })).toContainText("budget.daily_usd");
});

test("a double click retries one failed job, and the audit log has it", async ({
  page,
  sandbox,
  signIn,
}) => {
  await sandbox.settings({ jobs: { retry_seconds: 0 } });
  const { pull } = await reviewedCart(sandbox, [], { draft: true });
  sandbox.github.faults.add({ path: "/permission$", status: 500, times: 999 });
  await pull.comment("@claude review");
  await pull.comment("@claude describe");
  await sandbox.settle();
  sandbox.github.faults.clear();
  await signIn();
  await page.goto("/settings?tab=health");
  const retry = page.getByRole("button", { name: "Retry" });
  await expect(retry).toHaveCount(2);
  // As on a quick connection, the second click finds the next row's button under the pointer.
  await retry.first().click();
  await expect(retry).toHaveCount(1);
  await retry.hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.getByRole("button", { name: "Discard" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Discard" }).click();
  await expect(page.getByText("Job discarded.")).toBeVisible();
  await page.getByRole("tab", { name: "Audit log" }).click();
  await expect(page.getByRole("row", { name: "job.retry" })).toHaveCount(1);
  await expect(page.getByRole("row", { name: "job.discard" })).toHaveCount(1);
});
