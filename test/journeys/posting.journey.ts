import { NULL_CHECK, reviewedCart, ROUNDING } from "../support/cart.ts";
import { expect, test } from "./support/fixtures.ts";
import { expectAccessible } from "./support/looks.ts";

test("a person previews an edit, is shown a finding that came meanwhile, and says why they drop it", async ({
  page,
  sandbox,
  signIn,
  allowStatus,
}) => {
  await sandbox.settings({ repository_defaults: { mode: "staged", minSeverity: "high" } });
  const raised = { ...NULL_CHECK, body: "See __init__.py.", suggestion: "  const rate = 1;" };
  const { pull } = await reviewedCart(sandbox, [raised, ROUNDING]);
  await signIn();
  await page.goto(`/pulls/${pull.repo}/${pull.number}`);
  const card = page.getByRole("article", { name: "F1:" });
  await expect(card).toContainText("See __init__.py.");
  await card.getByRole("button", { name: "Edit" }).click();
  await page.getByLabel("Title of F1").fill("Guests crash");
  await page.getByLabel("Text of F1").fill("@writer2, see [the guide](https://docs.example/a).");
  await page.getByLabel("Include the suggested change").uncheck();
  await page.getByRole("button", { name: "Done" }).click();
  await page.getByRole("button", { name: "Post", exact: true }).click();

  const dialog = page.getByRole("dialog");
  const preview = dialog.getByRole("region", { name: "Comment for F1" });
  await expect(preview).toContainText("Guests crash");
  await expect(preview.getByRole("link", { name: "the guide" })).toBeVisible();

  allowStatus(409);
  await sandbox.as("writer2").post("/findings/unhide", { ...pull.ref, finding: "F2" });
  const post = dialog.getByRole("button", { name: "Post to GitHub" });
  await post.click();
  await expect(dialog).toContainText(ROUNDING.body!);
  await expect(post).toBeDisabled();
  await dialog.getByRole("button", { name: "Keep my choice" }).click();
  await dialog.getByLabel("Reason").selectOption("False positive");
  await expectAccessible(page, "pull-post");
  await post.click();

  await expect(page.getByText("Posted 1 finding.")).toBeVisible();
  await expect(page.getByRole("article", { name: "F2:" })).toContainText("false positive");
  expect(pull.inlineComments()[0]?.body).toMatch(/Guests crash\n\n@writer2, .*\n\n<sub>/);
});

test("the lists tell what became of a rejected run and of each finding", async ({
  page,
  sandbox,
  signIn,
}) => {
  await sandbox.settings({ repository_defaults: { mode: "staged", minSeverity: "high" } });
  const { pull } = await reviewedCart(sandbox, [NULL_CHECK, ROUNDING]);
  const owner = sandbox.as("owner");
  await owner.post("/runs/reject", { runId: (await owner.get("/runs", pull.ref)).body.runs[0].id });
  await signIn();
  await page.goto(`/?repo=${pull.repo}`);
  const ended = page.getByRole("table", { name: "Ended runs" });
  await expect(ended).toContainText("Rejected");
  await expect(ended).toContainText("1 dismissed");
  await expect(ended).not.toContainText("1 high");

  const findings = page.getByRole("table", { name: "Findings" });
  await page.goto(`/findings?repo=${pull.repo}&status=hidden`);
  await expect(findings).toContainText("Hidden by policy");

  await owner.post("/findings/reopen", { ...pull.ref, finding: "F1" });
  await page.goto(`/findings?repo=${pull.repo}`);
  await findings.getByRole("button", { name: /^Dismiss/ }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("leave the same finding out");
  await dialog.getByLabel("Reason").selectOption("Unclear");
  await expect(dialog).toContainText("may raise the complaint again");
});
