import { describe, expect, test } from "vitest";

import { decodeText } from "../../../src/platform/code/file-content.ts";
import { Fault } from "../../../src/platform/fault.ts";
import { gather, SAVED_AS } from "./fixtures.ts";

const RULES = ".winnow/rules.md";

async function applies(heading: string, path: string) {
  const { prompt } = await gather({ [RULES]: `## ${heading}\nThe rule.` }, { paths: [path] });
  return prompt.context.includes("The rule.");
}

describe("the rules file", () => {
  test.each([
    "docs/**",
    "*.{md,mdx}",
    "`docs`",
    "*.py, `a.md`",
    "{docs,site}",
    "docs/** ##",
    "docs/\\*\\*",
    "\\*.{md,mdx}",
    "docs/**:",
    "`docs/**`:",
    "“docs/**”",
    "*.py，*.md",
  ])("the heading %s scopes its section", async (heading) => {
    expect(await applies(heading, "docs/a.md")).toBe(true);
    expect(await applies(heading, "src/a.ts")).toBe(false);
  });

  test.each([
    "CI/CD",
    "Node.js",
    "Makefile",
    "**Security**",
    "Use `await`",
    "`a b`",
    "C#",
    "**CI/CD**",
    "**Node.js**",
    "**Don't**",
    "`useEffect`",
    "`context.Context`",
    "`console.log`",
    "`net/http`",
    "`*sql.DB`",
    "`Promise.all()`",
    "`Next.js`",
    "`any`",
    "`.unwrap`",
    "`mutex.lock`, `z.json`",
    "`useEffect`, `useMemo`",
  ])("the heading %s is an ordinary one", async (heading) =>
    expect(await applies(heading, "src/a.ts")).toBe(true),
  );

  test("a word in backticks is a pattern if the repository has that file or folder", async () => {
    const rules = { [RULES]: "## `billing`\nThe rule." };
    expect((await gather(rules)).prompt.context).toContain("The rule.");
    expect((await gather({ ...rules, "lib/billing/a.ts": "" })).prompt.context).toBe("");
  });

  test("a heading counts after a tag, and not in a quotation, a comment or frontmatter", async () => {
    const text =
      "---\n*.md\n---\nA-ONE\n> ## *.md\n<!--\n## *.md\n-->\nA-TWO\n<rules>\n## *.md\nA-DOCS";
    expect((await gather({ [RULES]: text })).prompt.context.match(/A-\w+/g)).toEqual([
      "A-ONE",
      "A-TWO",
    ]);
  });

  test.each(["docs/**, Makefile", "*.{ts, tsx}", "src\\api\\**", "!docs/**"])(
    "%s always applies, and says so",
    async (title) => {
      const { prompt, warnings } = await gather({ [RULES]: `## ${title}\nR.` }, { paths: ["x"] });
      expect(prompt.context).toContain("R.");
      expect(warnings).toEqual([expect.stringMatching(/rules.md: line 1: .*always applies/)]);
    },
  );

  const SCOPED =
    "Always.\n\n# docs/**\nDocs.\n### Deeper\nStill docs.\n```sh\n# comment\n```\nYet docs.\n## Café\nNaïve.\n";

  test("a section ends at a heading of level one or two, outside code, and leaves no trace", async () => {
    const { context } = (await gather({ [RULES]: SCOPED })).prompt;
    expect(context).toMatch(/Always\.\n\n## Café\nNaïve\.$/);
    expect(context).not.toMatch(/docs/i);
  });

  test.each(SAVED_AS)("reads the same with %s", async (_, save) => {
    const [clean, saved] = await Promise.all(
      [SCOPED, save(SCOPED)].map((it) => gather({ [RULES]: it })),
    );
    expect(saved!.prompt.context.replace(/[ \t]+$/gm, "")).toBe(clean!.prompt.context);
  });

  test("the first name found is used, in any letter case, even if it is blank", async () => {
    const second = { ".codepanel/rules.md": "Second." };
    expect((await gather(second)).prompt.context).toContain("Second.");
    expect((await gather({ ...second, ".winnow/RULES.md": "First." })).given).toContainEqual({
      kind: "rules_file",
      name: ".winnow/RULES.md",
    });
    expect((await gather({ ...second, [RULES]: " \n" })).prompt.context).toBe("");
  });

  test("one saved in another encoding still applies, and the run names the line", async () => {
    const text = decodeText(Buffer.from("Always.\n## café/**\nRule.", "latin1"));
    const { prompt, warnings } = await gather({ [RULES]: text });
    expect(prompt.context).toContain("Always.");
    expect(warnings).toEqual([expect.stringMatching(/rules.md: line 2: .*not UTF-8/)]);
  });

  test("an unreadable one is a warning, and an outage is thrown for a retry", async () => {
    expect((await gather({ [RULES]: { kind: "too_large" } })).warnings).toEqual([
      ".winnow/rules.md is ignored: it is over 1,000,000 bytes.",
    ]);
    const outage = new Fault("upstream", "GitHub answered 502", { retryable: true });
    await expect(gather({ [RULES]: outage })).rejects.toBe(outage);
  });
});

describe("agent files", () => {
  const AGENTS = "Use tabs.\n```\ncode\n```";
  const given = async (claude: string, agentFiles = true) =>
    (await gather({ "AGENTS.md": AGENTS, "CLAUDE.md": claude }, { agentFiles })).given
      .filter(({ kind }) => kind === "agent_file")
      .map(({ name }) => name);

  test.each([AGENTS, "@AGENTS.md\n", "AGENTS.md", "# Claude\n\nSee [AGENTS.md](./AGENTS.md)."])(
    "a CLAUDE.md of %j is skipped",
    async (claude) => expect(await given(claude)).toEqual(["AGENTS.md"]),
  );

  test("one that says more is kept, and neither is read unless asked", async () => {
    expect(await given("@AGENTS.md\nNo globals.")).toEqual(["AGENTS.md", "CLAUDE.md"]);
    expect(await given("No globals.", false)).toEqual([]);
  });

  test("each is fenced so that it cannot close its fence", async () => {
    const { prompt } = await gather({ "AGENTS.md": AGENTS }, { agentFiles: true });
    expect(prompt.context).toContain(`\`\`\`\`markdown\n${AGENTS}\n\`\`\`\``);
  });
});
