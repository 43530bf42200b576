import { readFileSync } from "node:fs";

import { NULL_CHECK, reviewedCart, ROUNDING } from "../support/cart.ts";
import { expect, test } from "./support/fixtures.ts";
import { expectAccessible } from "./support/looks.ts";

test("a finding is dismissed with a reason, reopened and exported", async ({
  page,
  sandbox,
  signIn,
}) => {
  const title = "Rounds <img src=https://example.com/a.png> [late](javascript:alert(1))";
  const { repo } = await reviewedCart(sandbox, [NULL_CHECK, { ...ROUNDING, title }]);
  await signIn();
  await page.goto(`/findings?repo=${repo.name}`);
  const table = page.getByRole("table", { name: "Findings" });
  await expect(table.getByRole("link", { name: /^Rounds/ })).toHaveAttribute(
    "href",
    `/pulls/${repo.name}/1#F2`,
  );
  await expect(table).toContainText(title);
  for (const key of "jjj") await page.keyboard.press(key);
  await expect(table.getByRole("row").last()).toBeFocused();
  const first = await table.getByRole("link").first().getAttribute("href");
  for (const key of ["k", "Enter"]) await page.keyboard.press(key);
  await expect(page).toHaveURL(first!);
  await expect(page.locator("article:focus")).toBeVisible();
  await page.goBack();

  await table.getByRole("button", { name: /Dismiss .* F2/ }).click();
  await page.getByLabel("Reason").selectOption("Not worth fixing");
  await page.getByLabel("Note").fill("The invoice rounds.");
  await expectAccessible(page, "findings-dismiss");
  await page.getByRole("dialog").getByRole("button", { name: "Dismiss" }).click();
  await expect(page.getByText("F2 is dismissed.")).toBeVisible();
  await expect(table).not.toContainText("Rounds");
  await expect(table.getByRole("row", { name: "F1" })).toBeFocused();

  await page.getByLabel("Status").selectOption("Any status");
  await expect(table).toContainText("Rated down by owner, not worth fixing: The invoice rounds.");
  await expectAccessible(page, "findings");
  await page.getByLabel("Status").selectOption("Won't fix");
  await table.getByRole("button", { name: /Reopen .* F2/ }).click();
  await expect(page.getByText("No finding fits these filters")).toBeVisible();
  await expectAccessible(page, "findings-empty");

  await page.getByRole("button", { name: "Export SARIF" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download" }).click();
  const sarif = JSON.parse(readFileSync(await (await download).path(), "utf8"));
  expect(sarif.runs[0].results).toHaveLength(2);
});

test("a backlog of 10,000 pages with 50 rows in the document, at a fixed cost", async ({
  page,
  sandbox,
  signIn,
}) => {
  const repo = await sandbox.repo();
  await sandbox.settle();
  await sandbox.db
    .prepare(
      `with recursive counter(n) as (select 1 union all select n + 1 from counter where n < 10000)
       insert into findings (id, repository_id, pull_number, number, status, fingerprint, path, line,
         quote, severity, category, title, body, confidence, rationale, run_id, head_sha, created_at)
       select 'backlog-' || n, id, n, 1, 'open', n, 'src/cart.ts', n, '', iif(n % 1000, 'low', 'high'),
         'style', 'Complaint ' || n, '', 1, '', '', '', 1e12 - n
       from counter, repositories where name = ?`,
    )
    .bind(repo.name)
    .run();
  try {
    await signIn();
    await page.goto(`/findings?repo=${repo.name}`);
    const rows = page.getByRole("table", { name: "Findings" }).locator("tbody tr");
    for (let first = 1; first < 250; first += 50) {
      await expect(rows.first().getByRole("link")).toHaveText(`Complaint ${first}`);
      await expect(rows).toHaveCount(50);
      await page.keyboard.press("]");
    }
    await expect(page.getByText("251 to 300")).toBeVisible();
    await page.reload();
    await page.getByRole("button", { name: "Newer" }).click();
    await expect(rows.first().getByRole("link")).toHaveText("Complaint 201");

    await page.getByLabel("Severity").selectOption("High");
    await expect(rows).toHaveCount(10);
    await rows.first().getByRole("link").focus();
    await page.keyboard.type("/complaint 10000");
    await page.keyboard.press("Enter");
    await expect(rows).toHaveCount(1);

    const cursor = Buffer.from(
      JSON.stringify({ createdAt: 1e12 - 9900, id: "", number: 1 }),
    ).toString("base64url");
    for (const query of [
      { status: "open", cursor },
      { status: "fixed" },
      { repo: repo.name, cursor },
    ]) {
      const use = await sandbox.databaseUse(() =>
        sandbox.as("owner").get("/findings", { ...query, limit: 50 }),
      );
      expect(use.rowsRead, JSON.stringify(query)).toBeLessThan(1000);
    }
  } finally {
    await sandbox.db.prepare("delete from findings where id like 'backlog-%'").run();
  }
});

test("offline, a new filter says so, and is read once the network is back", async ({
  page,
  context,
  sandbox,
  signIn,
  allowStatus,
}) => {
  const { repo } = await reviewedCart(sandbox, [NULL_CHECK, ROUNDING]);
  await signIn();
  await page.goto(`/findings?repo=${repo.name}`);
  const rows = page.getByRole("table", { name: "Findings" }).locator("tbody tr");
  await expect(rows).toHaveCount(2);

  allowStatus("offline");
  await context.setOffline(true);
  await page.getByLabel("Severity").selectOption("High");
  await expect(page.getByRole("alert")).toContainText("Winnow cannot be reached.");
  await expect(rows).toHaveCount(0);
  await context.setOffline(false);
  await expect(rows).toHaveCount(1);
});

test("search finds words in any order and letter case, and a finding by its place", async ({
  page,
  sandbox,
  signIn,
}) => {
  const transfer = { ...NULL_CHECK, title: "Überweisung wird doppelt gebucht" };
  const { repo } = await reviewedCart(sandbox, [transfer, ROUNDING]);
  await signIn();
  await page.goto(`/findings?repo=${repo.name}`);
  const rows = page.getByRole("table", { name: "Findings" }).locator("tbody tr");
  for (const [search, title] of [
    ["doppelt überweisung", transfer.title],
    [`${repo.name}#1 F2`, ROUNDING.title!],
    [`cart.ts:${transfer.line}`, transfer.title],
  ] as const) {
    await page.getByRole("searchbox").fill(search);
    await page.keyboard.press("Enter");
    await expect(rows).toContainText([title]);
    await expect(rows).toHaveCount(1);
  }
});
