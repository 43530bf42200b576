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
