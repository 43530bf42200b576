import { CART, ROUNDING } from "../support/cart.ts";
import { expect, test } from "./support/fixtures.ts";
import { expectAccessible } from "./support/looks.ts";

test("a finding shows the rule that it cites, its replies and how they were read, under a pause", async ({
  page,
  sandbox,
  signIn,
}) => {
  const rule = "Round every total to whole cents.";
  const repo = await sandbox.repo({ files: { "REVIEW.md": `# Rules\n\n${rule}\n` } });
  sandbox.model.script({ findings: [{ ...ROUNDING, rule }] });
  const pull = await repo.openPull({ files: { "cart.ts": CART } });
  await sandbox.settle();
  await pull.reply(pull.inlineComments()[0]!, "this is intentional <img src=x>");
  await sandbox.settle();
  await pull.comment("/pause");
  await sandbox.settle();

  await signIn();
  await page.goto(`/pulls/${repo.name}/1#F1`);
  await expect(page.getByText("writer paused them")).toBeVisible();
  const finding = page.getByRole("article", { name: "F1" });
  await expect(
    finding.getByRole("list", { name: "Conversation" }).getByRole("listitem"),
  ).toContainText([
    /writer.*read as a rejection.*this is intentional <img src=x>/,
    /Winnow.*Dismissed/,
  ]);
  await expect(finding).toContainText(/rated it down.*read from a reply/);
  await finding.getByText("Why it was raised").click();
  await expect(finding.getByRole("link", { name: "REVIEW.md:3" })).toHaveAttribute(
    "href",
    new RegExp(`^${sandbox.github.url}/${repo.name}/blob/\\w{40}/REVIEW.md`),
  );
  await expectAccessible(page, "pull-conversation");

  await page.getByRole("button", { name: "What the model was told" }).click();
  await expect(page.getByRole("table", { name: "Guidance given" })).toContainText("REVIEW.md");
  await expectAccessible(page, "pull-sources");
});
