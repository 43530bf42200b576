import * as fc from "fast-check";
import { describe, expect, test } from "vitest";

import { packContext } from "../../../src/guidance/context/packer.ts";
import { readRepositoryFiles } from "../../../src/guidance/repository-files.ts";
import { decodeText } from "../../../src/platform/code/file-content.ts";
import { Fault } from "../../../src/platform/fault.ts";
import { codeOf, gather, SAVED_AS } from "./fixtures.ts";

const RULES = ".winnow/rules.md";
const lines = (count: number, text = "A line of a rule.") => `${text}\n`.repeat(count).trim();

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
  ])("the heading %s is an ordinary one", async (heading) =>
    expect(await applies(heading, "src/a.ts")).toBe(true),
  );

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

  test("is found in a tree too large to list", async () => {
    const files = await readRepositoryFiles(codeOf({ [RULES]: "R." }, true), { agentFiles: false });
    expect(files.rules?.path).toBe(RULES);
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

describe("the packer", () => {
  const section = (name: string, body: string) => ({ name, intro: `# ${name}`, body });

  test("never passes its budget, keeps whole lines, and accounts for every section", async () => {
    const body = fc
      .array(fc.tuple(fc.constantFrom("word ", "😀", "`", "```\n", "é\n"), fc.nat(400)), {
        minLength: 1,
      })
      .map((runs) => `x${runs.map(([text, count]) => `${text.repeat(count)}\n`).join("")}x`);
    const sections = fc
      .array(fc.record({ body, fenced: fc.boolean() }), { maxLength: 8 })
      .map((all) => all.map((it, index) => ({ ...section(`s${index}`, it.body), ...it })));
    const property = fc.property(sections, fc.integer({ min: 200, max: 16_000 }), (all, budget) => {
      const { text, placements } = packContext(all, budget);
      expect(text.length).toBeLessThanOrEqual(budget);
      for (const [index, { state, keptChars }] of placements.entries()) {
        const { name, body: whole } = all[index]!;
        if (state === "omitted") expect(text.split("\n").at(-1)).toContain(name);
        else expect(text).toContain(whole.slice(0, keptChars));
        if (state === "trimmed") expect(whole.slice(keptChars)).toMatch(/^ *\n/);
      }
    });
    await fc.assert(property, { seed: 4, numRuns: 300 });
  });

  test("trims with 800 characters to spare, and omits with 799", () => {
    const pack = (spare: number) =>
      packContext([section("a", "x".repeat(93)), section("b", lines(100))], 100 + spare).text;
    expect(pack(800)).toMatch(/A line of a rule\.\n\[section trimmed for length\]$/);
    expect(pack(799)).toMatch(/x\n\nLeft out for length: b\.$/);
  });

  test("what fits exactly is whole", () => {
    const { placements } = packContext([section("a", "x"), section("b", "y")], 14);
    expect(placements.map(({ state }) => state)).toEqual(["whole", "whole"]);
  });

  test("a run is told only of the rules that reached the prompt", async () => {
    const rules = Array.from({ length: 200 }, (_, n) => ({
      name: `Rule ${n}`,
      text: "x".repeat(100),
      enabled: true,
    }));
    const { prompt, given, warnings } = await gather(
      { ".winnow/policy.md": "## Focus\n- Rounding" },
      { rules, notes: [{ kind: "patterns", text: lines(50) }] },
    );
    expect(prompt.context.length).toBeLessThanOrEqual(16_000);
    expect(prompt.context).toMatch(/Left out for length: patterns note\.\n\n## Focus/);
    expect(given.filter(({ kind }) => kind === "rule").map(({ name }) => name)).toEqual(
      prompt.context.match(/Rule \d+/g),
    );
    expect(warnings).toHaveLength(2);
  });
});
