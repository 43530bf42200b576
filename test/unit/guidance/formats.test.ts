import { describe, expect, test } from "vitest";

import { findRule } from "../../../src/guidance/citations.ts";
import { fateOf, type Files, gather, marksIn, SAVED_AS } from "./fixtures.ts";

const RULE = "THE-RULE holds for every handler.";
const fronted = (yaml: string) => `---\n${yaml}\n---\n\n${RULE}\n`;
const rabbit = (glob: string) =>
  `reviews:\n  path_instructions:\n    - path: "${glob}"\n      instructions: >\n        Be\n        brief.\n        ${RULE}\n`;

/** The file, its text, a path in its scope, and one outside it. */
const FORMATS: [string, string, string, string | null][] = [
  ["REVIEW.md", RULE, "a.ts", null],
  [".claude/REVIEW.md", RULE, "a.ts", null],
  [".cursor/BUGBOT.md", RULE, "a.ts", null],
  ["app/[id]/.cursor/BUGBOT.md", RULE, "app/[id]/x/a.ts", "app/i/a.ts"],
  [".github/copilot-instructions.md", RULE, "a.ts", null],
  [
    ".github/instructions/a.instructions.md",
    fronted('applyTo: "**/*.ts, **/*.tsx"'),
    "x/a.tsx",
    "x/a.js",
  ],
  [".github/instructions/x/a.instructions.md", fronted("applyTo: *.py"), "a.py", "x/a.py"],
  [
    ".github/instructions/a.instructions.md",
    fronted("applyTo:\n  - 'src/*'"),
    "src/a.ts",
    "src/x/a.ts",
  ],
  [".coderabbit.yaml", rabbit("api/**/*.{ts,js}"), "api/x/a.js", "web/api/a.js"],
  [".coderabbit.yml", rabbit("**/*.@(go|rs)"), "x/a.rs", "x/a.ts"],
  [
    ".pr_agent.toml",
    `[pr_reviewer]\nextra_instructions = """\nBe brief.\n${RULE}\n"""`,
    "a.ts",
    null,
  ],
  ["api/.greptile/rules.md", RULE, "api/a.ts", "api2/a.ts"],
  [".gemini/styleguide.md", RULE, "a.ts", null],
  ["best_practices.md", RULE, "a.ts", null],
];
const AGENT_FORMATS: typeof FORMATS = [
  ["packages/api/AGENTS.md", RULE, "packages/api/a.ts", "packages/web/a.ts"],
  ["api/CLAUDE.md", RULE, "api/x/a.ts", "a.ts"],
  [".claude/CLAUDE.md", RULE, "a.ts", null],
  [".claude/rules/a.md", RULE, "a.ts", null],
  [
    ".claude/rules/x/a.md",
    fronted('paths:\n  - "api/**/*.{ts,tsx}"\n  - *.sql'),
    "api/a.ts",
    "web/a.ts",
  ],
  [
    ".cursor/rules/a.mdc",
    fronted("description: Note: this\nglobs: *.ts,*.tsx\nalwaysApply: false"),
    "x/a.tsx",
    "a.go",
  ],
  [".cursor/rules/a.mdc", fronted('globs: ["api/**", "*.go"]'), "x/a.go", "x/a.ts"],
  [".cursor/rules/a.mdc", fronted("description:\nglobs: *.go\nalwaysApply: true"), "a.ts", null],
  [
    ".cursor/rules/a.mdc",
    fronted("description: Writing migrations\nglobs:"),
    "db/migrations/1.sql",
    "a.ts",
  ],
  ["web/.cursor/rules/a.mdc", fronted("globs: src/**"), "web/src/a.ts", "src/a.ts"],
  [".cursorrules", RULE, "a.ts", null],
  [
    ".claude/skills/infra/SKILL.md",
    fronted("name: infra\ndescription: Terraform: modules."),
    "main.tf",
    "a.go",
  ],
  [
    "web/.agents/skills/a/SKILL.md",
    fronted("name: a\ndescription: About a."),
    "web/a.ts",
    "api/a.ts",
  ],
];

describe.each([...FORMATS, ...AGENT_FORMATS])("%s of %j", (path, text, inside, outside) => {
  const review = (saved: string, changed: string) =>
    gather({ [path]: saved }, { paths: [changed], agentFiles: true });

  test("applies in its scope however it was saved, and a quotation of it finds its line", async () => {
    for (const [how, save] of [["as it is", (it: string) => it] as const, ...SAVED_AS]) {
      const gathered = await review(save(text), inside);
      const line =
        save(text)
          .split(/\r\n?|\n/)
          .findIndex((it) => it.includes(RULE)) + 1;
      expect(gathered.prompt.context, how).toContain(RULE);
      expect(gathered.warnings, how).toEqual([]);
      expect(findRule(`“${RULE}”`, gathered.citables!), how).toEqual({
        path,
        line,
        commit: "c0ffee",
      });
    }
  });

  test(outside ? "is listed as left out elsewhere" : "applies anywhere", async () => {
    const gathered = await review(text, outside ?? "any/other.go");
    expect(gathered.prompt.context.includes(RULE)).toBe(!outside);
    expect(fateOf(gathered, path)).toMatchObject(
      outside ? { state: "left_out", reason: expect.any(String) } : { state: "read" },
    );
  });

  test("can be excluded", async () => {
    const config = `agentFiles = true\n[sources]\nexclude = ["${path.split("/").at(-1)!.toUpperCase()}"]`;
    const gathered = await gather(
      { [path]: text, ".winnow/config.toml": config },
      { paths: [inside] },
    );
    expect(gathered.prompt.context).toBe("");
    expect(fateOf(gathered, path)?.reason).toContain("sources.exclude");
  });
});

test("an entry of sources.include that matches no file gets a warning", async () => {
  const config = '[sources]\ninclude = ["docs/style/*.md", "docs/styel/*.md"]';
  const gathered = await gather({ "docs/style/a.md": RULE, ".winnow/config.toml": config });
  expect(gathered.prompt.context).toContain(RULE);
  expect(gathered.warnings).toEqual([expect.stringContaining('"docs/styel/*.md"')]);
});

test("files for agents are listed and not read until agentFiles is on", async () => {
  for (const [path, text, inside] of AGENT_FORMATS) {
    const { prompt, unreadAgentFiles } = await gather({ [path]: text }, { paths: [inside] });
    expect([prompt.context, unreadAgentFiles]).toEqual(["", [path]]);
  }
  const declined = { "AGENTS.md": RULE, ".winnow/config.toml": "agentFiles = false" };
  const { prompt, unreadAgentFiles } = await gather(declined, { agentFiles: true });
  expect([prompt.context, unreadAgentFiles]).toEqual(["", []]);
});

test.each([
  [
    ".github/instructions/a.instructions.md",
    fronted('applyTo: "**"\nexcludeAgent: ["code-review"]'),
    "excludeAgent",
  ],
  [".github/instructions/a.instructions.md", RULE, "no applyTo"],
  [".cursor/rules/a.mdc", fronted("alwaysApply: false"), "no globs"],
  [".cursor/rules/a.md", RULE, ".mdc"],
  [".winnow/config.yml", "effort: deep", "config.toml"],
  ["vendor/x/SKILL.md", fronted("name: x"), "vendored"],
  [".coderabbit.yaml", "language: en-US", "no path_instructions"],
  [".coderabbit.yaml", "reviews:\n  a: [\nb: 1", "line 3"],
])("%s of %j is left out, and says why", async (path, text, reason) => {
  const gathered = await gather({ [path]: text }, { agentFiles: true });
  expect(gathered.prompt.context).toBe("");
  expect(fateOf(gathered, path)?.reason).toContain(reason);
});

describe("another tool's filters", () => {
  const paths = ["a.lock", "dist/x/a.js", "src/a.ts", "src/gen/a.ts", "src/x/a.pb.go", "x/a.lock"];
  const filters = (...globs: string[]) => ({
    ".coderabbit.yaml": `reviews:\n  path_filters:\n${globs.map((it) => `    - ${it}\n`).join("")}`,
  });
  const ignores = (line: string) => ({ ".pr_agent.toml": `[ignore]\n${line}` });

  test.each<[Files, string[]]>([
    [filters('"!**/*.lock"', "!dist/**"), ["a.lock", "dist/x/a.js", "x/a.lock"]],
    [filters('"!*.lock"', '"!src/*"'), ["a.lock", "src/a.ts"]],
    [filters('"!src/gen/**"', '"src/**"'), ["a.lock", "dist/x/a.js", "src/gen/a.ts", "x/a.lock"]],
    [filters('"**/*"', '"!dist/**"'), ["dist/x/a.js"]],
    [filters("src/", "dist"), ["a.lock", "x/a.lock"]],
    [
      ignores("glob = ['*.lock', 'dist/*', 'src/*.pb.go']"),
      ["a.lock", "dist/x/a.js", "src/x/a.pb.go", "x/a.lock"],
    ],
    [ignores("glob = 'a.lock'"), ["a.lock"]],
    [
      ignores(String.raw`regex = ['.*\.(go|js)$', '^src/gen/']`),
      ["dist/x/a.js", "src/gen/a.ts", "src/x/a.pb.go"],
    ],
    [{ ...filters('"!**/*.lock"'), ".winnow/config.toml": 'skip = ["!/a.lock"]' }, ["x/a.lock"]],
  ])("%j skips %j", async (files, skipped) => {
    const { prompt, warnings } = await gather(files, { paths });
    expect([prompt.skippedPaths, warnings]).toEqual([skipped, []]);
  });

  test.each([
    [filters('"src/**"', '"x/!(a).lock"'), "line 4"],
    [ignores("regex = [\n  '(a+)+$',\n]"), "line 3"],
  ])("%j skips nothing, and names the line", async (files, line) => {
    const { prompt, warnings } = await gather(files, { paths });
    expect([prompt.skippedPaths, warnings]).toEqual([[], [expect.stringContaining(line)]]);
  });
});

describe("imports and links", () => {
  const FILES = {
    "api/CLAUDE.md":
      "See @docs/style.md, @../shared.md and [errors](/errors.md#top). Ask @alice.\n" +
      "Not `@code.md`, @gone.md, @../../outside.md, @../.env or [web](../web/AGENTS.md).\n```\n@code.md\n```",
    "api/docs/style.md": "FIRST-HOP @../CLAUDE.md @more.md",
    "api/docs/more.md": "SECOND-HOP",
    "api/code.md": "IN-CODE",
    "shared.md": "ONE-ABOVE",
    "errors.md": "LINKED-DOC [on](further.md)",
    "further.md": "LINKED-TWICE",
    "web/AGENTS.md": "OTHER-PACKAGE",
    ".env": "A-SECRET",
  };

  test("are followed inside the repository, and those that lead nowhere are listed", async () => {
    const gathered = await gather(FILES, { paths: ["api/a.ts"], agentFiles: true });
    expect(marksIn(gathered.prompt.context)).toEqual([
      "FIRST-HOP",
      "ONE-ABOVE",
      "SECOND-HOP",
      "LINKED-DOC",
    ]);
    for (const name of ["gone.md", "../../outside.md", ".env"]) {
      expect(fateOf(gathered, name)?.state, name).toBe("left_out");
    }
  });

  test("apply only where the file that names them does, and an edit to one is announced", async () => {
    const gathered = await gather(FILES, { paths: ["shared.md"], agentFiles: true });
    expect(gathered.prompt.context).toBe("");
    expect(fateOf(gathered, "shared.md")?.reason).toContain("refers to it");
    expect(gathered.banners).toEqual([expect.stringContaining("`shared.md`")]);
  });

  test("reach a rule that applies only when named, and pass through a pointer", async () => {
    const files = {
      "CLAUDE.md": "@.cursor/rules/a.mdc @web/CLAUDE.md",
      ".cursor/rules/a.mdc": "---\nalwaysApply: false\n---\nNAMED-RULE",
      "web/CLAUDE.md": "@AGENTS.md",
      "web/AGENTS.md": "POINTED-FILE",
    };
    const { prompt } = await gather(files, { agentFiles: true });
    expect(marksIn(prompt.context).sort()).toEqual(["NAMED-RULE", "POINTED-FILE"]);
  });

  test("symbolic links are followed to files and folders, and each text is given once", async () => {
    const gathered = await gather(
      {
        "CLAUDE.md": { linkTo: "AGENTS.md" },
        "AGENTS.md": { linkTo: "ai/main.md" },
        "ai/main.md": "THROUGH-LINKS",
        ".cursor/rules": { linkTo: "../ai/rules" },
        "ai/rules/a.mdc": "---\nalwaysApply: true\n---\nLINKED-FOLDER",
        "REVIEW.md": { linkTo: "REVIEW.md" },
      },
      { agentFiles: true },
    );
    expect(marksIn(gathered.prompt.context)).toEqual(["THROUGH-LINKS", "LINKED-FOLDER"]);
    expect(findRule("through links", gathered.citables!)?.path).toBe("ai/main.md");
    expect(gathered.warnings).toEqual([expect.stringMatching(/^REVIEW.md is ignored: it links/)]);
  });
});

test("a rule that no file holds is given no place", async () => {
  const rules = [{ name: "Cents", text: "Every amount is in integer cents.", enabled: true }];
  const { citables } = await gather(
    { "REVIEW.md": "Every amount is in integer units." },
    { rules },
  );
  expect(findRule("Every amount is in integer cents.", citables!)).toBeNull();
  expect(findRule("Never log an amount.", citables!)).toBeNull();
});
