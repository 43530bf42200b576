import { expect, test } from "./support/fixtures.ts";
import { expectAccessible } from "./support/looks.ts";

const HOSTILE = [
  "<script>alert(1)</script>",
  "![pixel](https://images.example/pixel.png)",
  "[click](javascript:alert(1))",
];

test("knowledge is replaced from Markdown, and a hostile rule shows as text", async ({
  page,
  sandbox,
  signIn,
  allowStatus,
}) => {
  allowStatus(400);
  allowStatus(409);
  const repo = await sandbox.repo({
    files: {
      ".winnow/rules.md": "## docs/**\nUse short sentences.\n",
      "REVIEW.md": "Name things plainly.\n",
      ".winnow/policy.md": "## Noise\nCap: 1\n## Skip\n- `**/fixtures/**`\n",
    },
  });
  const other = sandbox.as("writer2");
  await signIn("writer");
  await page.goto(`/guidance?repo=${repo.name}`);
  await expect(page.getByText("No rules yet")).toBeVisible();
  await expect(page.getByRole("button", { name: "New install-wide rule" })).toBeHidden();
  await expectAccessible(page, "guidance-empty");

  const dialog = page.getByRole("dialog");
  const editor = page.getByRole("textbox", { name: "Knowledge document" });
  async function replace() {
    await page.getByRole("button", { name: "Replace from Markdown" }).click();
    await dialog.getByRole("button", { name: "Replace" }).click();
    await expect(dialog).toBeHidden();
  }
  await page.getByRole("radio", { name: "Markdown" }).click();
  await editor.fill("## Rulez\n");
  await replace();
  await expect(page.getByRole("alert")).toContainText(/line 1/i);

  const { markdown } = (await other.get("/knowledge", { repo: repo.name })).body;
  const rule = `## Rules\n\n### <b>Markup</b>\n\n${HOSTILE.join("\n\n")}\n\n### Cents\n\nNo floats.\n`;
  await editor.fill(markdown.replace("## Rules\n", rule));
  await other.post("/notes", { repo: repo.name, kind: "patterns", text: "Handlers are thin." });
  await replace();
  await expect(page.getByRole("alert")).toContainText("Handlers are thin.");
  await page.getByRole("button", { name: "Merge into my text" }).click();
  await replace();
  await expect(page.getByText("Rules and notes replaced.")).toBeVisible();

  await page.getByRole("radio", { name: "List" }).click();
  const shown = page.getByRole("article", { name: "<b>Markup</b>" });
  for (const text of HOSTILE) await expect(shown).toContainText(text);
  await expect(shown.locator("script, img, a, b")).toHaveCount(0);
  await shown.getByRole("switch").click();
  await expect(shown).toContainText("Disabled");
  await page.getByRole("button", { name: "Edit Cents" }).click();
  await dialog.getByLabel("Rule", { exact: true }).fill("No floats, ever.");
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(dialog).toBeHidden();
  await expectAccessible(page, "guidance-rules");

  await page.getByRole("button", { name: "Write Conventions" }).click();
  await page.getByRole("textbox", { name: "Conventions" }).fill("Files are kebab-case.");
  await other.post("/notes", { repo: repo.name, kind: "conventions", text: "Tabs, not spaces." });
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("alert")).toContainText("Tabs, not spaces.");
  await page.getByRole("button", { name: "Keep only my text" }).click();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("button", { name: "Edit Conventions" })).toBeVisible();

  await page.getByRole("tab", { name: "Preview a change" }).click();
  const context = page.getByRole("region", { name: "Repository context" });
  await expect(context).toContainText(/No floats, ever[^]*kebab-case[^]*Handlers are thin/);
  await expect(context).not.toContainText(/Markup|short sentences/);
  await page.getByLabel("Paths").fill("docs/a.md\n\ntest/fixtures/a.json");
  await page.getByRole("button", { name: "Preview" }).click();
  await expect(context).toContainText("Use short sentences.");
  await expect(page.getByRole("table", { name: "Guidance given" })).toContainText(
    ".winnow/rules.md",
  );
  await expectAccessible(page, "guidance-preview");

  await page.getByRole("tab", { name: "Repository files" }).click();
  await expect(page.getByRole("row", { name: "Most nits 1 .winnow/policy.md" })).toBeVisible();
  const files = page.getByRole("table", { name: "Files found" });
  await expect(files.getByRole("row", { name: "REVIEW.md" })).toContainText("In every review.");
  await expect(files.getByRole("row", { name: "rules.md" })).toContainText("docs/");
  await expectAccessible(page, "guidance-files");
  expect(sandbox.model.log).toHaveLength(0);
});
