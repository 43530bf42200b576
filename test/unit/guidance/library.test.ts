import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { describe, expect, onTestFinished, test } from "vitest";

import { libraryOf, readFromLibrary } from "../../../src/guidance/library/library.ts";
import { readSkillFolders } from "../../../src/guidance/library/skill-folders.ts";
import { fateOf, gather, SAVED_AS, skillFile } from "./fixtures.ts";

const read = (files: Record<string, string>) =>
  readSkillFolders(
    Object.entries(files).map(([path, text]) => ({ path, text })),
    "uploaded",
  );

describe("skill folders", () => {
  const SKILL =
    "---\nName: 2048\ndescription: >\n  Écrit sur\n  deux lignes.\nmetadata:\n  tags: [a]\n---\nBody.\n\n---\nMore.\n";

  test.each(SAVED_AS)("a SKILL.md reads the same with %s", (_, save) => {
    expect(read({ "other\\skill.md": save(SKILL) }).skills).toMatchObject([
      {
        name: "2048",
        folder: "other",
        description: "Écrit sur deux lignes.",
        body: expect.stringMatching(/^Body.*More\.$/s),
      },
    ]);
  });

  test.each([
    "argument-hint: [file] [line]\nname: a\ndescription: About a.",
    "name: a\nglobs: **/*.ts\ntools:\n- Bash(git: *)\ndescription: >\n  About\n  a.",
    "name:\u00a0a\ndescription:\u00a0About a.",
  ])("the frontmatter %j is accepted", (yaml) => {
    const { skills } = read({ "a/SKILL.md": `---\n${yaml}\n---\nBody.` });
    expect(skills).toMatchObject([{ name: "a", description: "About a." }]);
  });

  test("references leave out scripts, assets, large files and nested skills", () => {
    const { skills, warnings } = read({
      "a/SKILL.md": skillFile("a").text,
      "a/references/kept.md": "Kept.",
      "a/scripts/no.md": "",
      "a/assets/no.md": "",
      "a/no.txt": "",
      "a/large.md": "é".repeat(128 * 1024 + 1),
      "a/b/SKILL.md": skillFile("b").text,
      "a/b/own.md": "Own.",
    });
    expect(
      skills.map(({ name, references }) => [name, references.map(({ path }) => path)]),
    ).toEqual([
      ["a", ["references/kept.md"]],
      ["b", ["own.md"]],
    ]);
    expect(warnings).toEqual(["a/large.md is over 256 KB, and is left out."]);
  });

  test.each([
    ["# No frontmatter", "does not open with frontmatter"],
    ["---\nname: x\n---\n", "no description"],
    ["---\nname: [x]\ndescription: d\n---\n", "no name"],
    ["---\nname: x\ndescription: a: b\n---\n", "line 3, column 14. Quote a value"],
    ["---\n- x\n---\n", "keys and values"],
    [skillFile("a").text, 'a/SKILL.md has the name "a" too'],
  ])("%j is skipped with its path and cause", (text, cause) => {
    const { skills, skipped } = read({ "a/SKILL.md": skillFile("a").text, "b/SKILL.md": text });
    expect(skills).toHaveLength(1);
    expect(skipped).toEqual([{ path: "b/SKILL.md", cause: expect.stringContaining(cause) }]);
  });

  test("the bundled library is what skills/library holds: run scripts/bundle-library.ts if not", () => {
    const folder = mkdtempSync(join(tmpdir(), "winnow-library-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const output = join(folder, "library.json");
    execFileSync(process.execPath, ["scripts/bundle-library.ts", "skills/library", output]);
    const json = (path: string) => JSON.parse(readFileSync(path, "utf8"));
    expect(json("src/guidance/library/shipped.generated.json")).toEqual(json(output));
  });
});

describe("the library in a prompt", () => {
  const library = ["a", "b", "c"].map((name) => skillFile(name, name.repeat(300)));
  const withConfig = (keys: string) =>
    gather({ ".pr_agent.toml": `[skills]\nenabled = true\n${keys}` }, { library });

  test("is off until it is enabled", async () => {
    expect((await gather({}, { library })).prompt.library).toBe("");
  });

  test("over budget, the last skills are omitted with a warning", async () => {
    const { prompt, warnings } = await withConfig("max_skills_tokens = 200");
    expect(prompt.library).toContain("b".repeat(300));
    expect(prompt.library).not.toContain("About c");
    expect(warnings).toEqual(["1 library skill did not fit skills.max_skills_tokens (200): c."]);
  });

  test("a first skill that is too long is cut and marked", async () => {
    const { prompt } = await withConfig("max_skills_tokens = 50");
    expect(prompt.library).toMatch(/### Skill: a.*\n\[truncated\]$/s);
    expect(prompt.library.slice(prompt.library.indexOf("###")).length).toBeLessThanOrEqual(200);
  });

  test("on demand, the list and the tool share the budget", async () => {
    const { prompt, libraryBudgetChars } = await withConfig('loading = "on_demand"');
    const list = "- a: About a.\n- b: About b.\n- c: About c.";
    expect(prompt.library.endsWith(list)).toBe(true);
    expect(libraryBudgetChars).toBe(32_000 - list.length);
  });

  test("a reference that is too long is cut, and keeps no skill out", async () => {
    const reference = { path: "a/long.md", text: "A line of the reference.\n".repeat(1400) };
    const files = { ".winnow/config.toml": "[skills]\nenabled = true" };
    const gathered = await gather(files, { library: [...library, reference] });
    expect(gathered.prompt.library).toMatch(
      /Skill: a.*long\.md.*\[truncated\].*Skill: b.*Skill: c/s,
    );
    expect(fateOf(gathered, "a")?.state).toBe("cut");
    expect(gathered.warnings).toEqual([expect.stringContaining("skill a was truncated")]);
  });

  const many = [
    ...Array.from({ length: 200 }, (_, n) =>
      skillFile(
        `admin-${n}`,
        undefined,
        "Go through the office's paperwork, line by line, and file it away. ".repeat(4),
      ),
    ),
    ...["errors", "modules", "tests", "types"].map((it) =>
      skillFile(`golang-${it}`, "x".repeat(9000)),
    ),
    skillFile("python-api", undefined, "Review API handlers."),
    skillFile("strict-types", "x".repeat(9000), "Strictness in TypeScript."),
  ];
  const chosen = async (keys: string) => {
    const files = { ".winnow/config.toml": `[skills]\nenabled = true\n${keys}` };
    const { given } = await gather(files, {
      library: many,
      paths: ["api/serve.go", "web/cart.ts"],
    });
    return given.filter(({ kind }) => kind === "library").map(({ name }) => name);
  };

  test("a change in two languages gets skills for both, and no other", async () => {
    expect((await chosen("")).sort()).toEqual(["golang-errors", "golang-modules", "strict-types"]);
    expect((await chosen('loading = "on_demand"')).slice(0, 5)).toContain("strict-types");
  });

  test("a large library with nothing relevant is given in its own order", async () => {
    const files = { ".winnow/config.toml": "[skills]\nenabled = true" };
    const { given } = await gather(files, { library: many, paths: ["NOTES"] });
    expect(given[1]).toEqual({ kind: "library", name: "admin-0" });
  });

  test("a pinned skill comes first, and an excluded one never", async () => {
    const names = await chosen('pin = ["admin-7"]\nexclude = ["golang-errors"]');
    expect(names[0]).toBe("admin-7");
    expect(names).not.toContain("golang-errors");
    expect((await withConfig('pin = ["d"]')).warnings).toEqual([
      expect.stringContaining('named "d"'),
    ]);
  });

  test("the tool reads only within skills.paths", async () => {
    const files = [skillFile("a"), skillFile("ab"), { path: "a/r.md", text: "Reference." }];
    const stored = libraryOf(readSkillFolders(files, "uploaded").skills);
    const load = (skill: string, reference: string | null) =>
      readFromLibrary(stored, ["./a/"], { skill, reference });
    expect(await load("a", null)).toMatch(/^Body of a\..*r\.md$/s);
    expect(await load("a", "r.md")).toBe("Reference.");
    expect(await load("a", "../ab/SKILL.md")).toBeNull();
    expect(await load("ab", null)).toBeNull();
    expect(await readFromLibrary(stored, [], { skill: "a", reference: null }, ["a"])).toBeNull();
  });
});
