import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";

import { pathMatcher, pathSet, patternProblem } from "../../../src/platform/text/path-matcher.ts";

const joined = (parts: string[], maxLength: number, separator = "") =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength }).map((it) => it.join(separator));

const patternName = fc.oneof(
  { weight: 4, arbitrary: joined(["a", "b", "A", ".ts", "*", "?", "[ab]", "[!a]"], 2) },
  { weight: 1, arbitrary: fc.constant("**") },
);
const pattern = fc
  .tuple(
    fc.constantFrom("", "", "/"),
    fc.array(patternName, { minLength: 1, maxLength: 3 }),
    fc.constantFrom("", "", "/"),
  )
  .map(([start, names, end]) => start + names.join("/") + end);
const patterns = fc
  .tuple(pattern, fc.option(pattern, { freq: 2 }))
  .map(([first, exception]) => (exception ? [first, `!${exception}`] : [first]));
const paths = fc.array(joined(["a", "b", "ab", "A", "a.ts", "b.ts"], 4, "/"), {
  minLength: 12,
  maxLength: 12,
});

test("matching without braces agrees with git check-ignore", async () => {
  const root = mkdtempSync(join(tmpdir(), "winnow-globs-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  execFileSync("git", ["init", "-q", root]);
  // A folder for each case, so that one run of git answers them all.
  const cases = await fc.sample(fc.tuple(patterns, paths), { seed: 4, numRuns: 1500 });
  const asked = cases.flatMap(([lines, files], index) => {
    mkdirSync(join(root, `${index}`));
    writeFileSync(join(root, `${index}`, ".gitignore"), lines.join("\n"));
    return files.map((file) => `${index}/${file}`);
  });
  const config = ["-c", "core.ignorecase=false", "-c", "core.excludesfile="];
  const { stdout } = spawnSync("git", [...config, "check-ignore", "--no-index", "--stdin"], {
    cwd: root,
    input: asked.join("\n"),
    encoding: "utf8",
  });
  const ignored = new Set(stdout.split("\n"));
  expect(ignored.size).toBeGreaterThan(2000);

  for (const [index, [lines, files]] of cases.entries()) {
    const expected = files.filter((file) => ignored.has(`${index}/${file}`));
    expect(files.filter(pathMatcher(lines)), lines.join(" ")).toEqual(expected);
    expect(pathSet(files).matching(lines), lines.join(" ")).toEqual(expected);
  }
});

test.each([
  ["*.{ts,tsx}", "src/ui/app.tsx", true],
  ["{api,web}/**", "docs/api/a.md", false],
  ["./src/*.ts", "src/a.ts", true],
  ["./a.ts", "src/a.ts", false],
  ["src/**", "./src/a.ts", true],
  ["café/**", "café/menu.ts".normalize("NFD"), true],
  ["app/\\[id\\]/**", "app/[id]/page.tsx", true],
  ["*", "", false],
])("%s against %s is %s", (glob, path, matches) => {
  expect(pathMatcher([glob])(path)).toBe(matches);
  expect(pathSet([path]).hasMatch([glob])).toBe(matches);
});

test("a pattern that would take long to match is refused with its cause, and matches nothing", () => {
  const nested = `${"**/a/".repeat(7)}b`;
  expect(patternProblem(nested)).toBe("has ** more than 3 times");
  expect(patternProblem("{a,b}".repeat(30))).toBe("has over 64 alternatives");
  expect(pathMatcher([nested])(`${"a/".repeat(100)}b`)).toBe(false);
});

test("a very deep path still matches by its top folder and by its name", () => {
  const deep = `src/${"a/".repeat(2000)}b.ts`;
  expect(pathMatcher(["src/**/a/**/a/**/*.ts"])(deep)).toBe(true);
});
