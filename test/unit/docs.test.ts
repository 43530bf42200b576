import { execFileSync } from "node:child_process";
import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { Command } from "commander";
import { toString } from "mdast-util-to-string";
import { visit } from "unist-util-visit";
import { expect, test } from "vitest";

import { define as defineSetup } from "../../src/cli/commands/setup.ts";
import { RepositorySettings, Settings } from "../../src/contract/settings.ts";
import { requiredGrants } from "../../src/github/grants.ts";
import { parseMarkdown } from "../../src/platform/text/markdown.ts";
import { SECRET_NAMES, Variables } from "../../src/platform/variables.ts";

const PAGES = globSync(["*.md", "docs/**/*.md"]);

const read = (page: string) => readFileSync(page, "utf8");
const missingFrom = (page: string, names: readonly string[]) =>
  names.filter((name) => !read(page).includes(`\`${name}\``));

test("the configuration page names every secret, variable and setting", () => {
  const settings = Object.entries(Settings.shape).flatMap(([section, schema]) =>
    "shape" in schema && schema !== RepositorySettings
      ? Object.keys(schema.shape).map((key) => `${section}.${key}`)
      : [section],
  );
  const others = Object.keys({ ...Variables.shape, ...RepositorySettings.shape });
  expect(settings).toContain("budget.daily_usd");
  expect(missingFrom("docs/configuration.md", [...SECRET_NAMES, ...others, ...settings])).toEqual(
    [],
  );
});

test("the deploy page names every flag of setup, and the App's permissions and events", () => {
  const setup = new Command();
  defineSetup(setup);
  const flags = setup.options.map((option) => option.flags);
  const { permissions, events } = requiredGrants("https://github.com");
  expect(missingFrom("docs/deploy.md", [...flags, ...Object.keys(permissions), ...events])).toEqual(
    [],
  );
});

test("the docs show every winnow command", () => {
  const help = execFileSync(process.execPath, ["bin/winnow.js", "--help"], { encoding: "utf8" });
  const commands = help.split("Commands:")[1]!.match(/(?<=^ {2})(?!help\b)[a-z-]+/gm)!;
  const docs = PAGES.map(read).join("\n");
  expect(commands).toContain("setup");
  expect(commands.filter((name) => !new RegExp(`winnow ${name}\\b`).test(docs))).toEqual([]);
});

/** As GitHub makes them from headings. */
const knownAnchors = new Map<string, string[]>();

function anchorsOf(page: string) {
  if (knownAnchors.has(page)) return knownAnchors.get(page)!;
  const anchors: string[] = [];
  knownAnchors.set(page, anchors);
  visit(parseMarkdown(read(page)), "heading", (heading) => {
    const words = toString(heading).toLowerCase();
    anchors.push(words.replace(/[^\p{L}\p{N}_ -]/gu, "").replaceAll(" ", "-"));
  });
  return anchors;
}

function leadsSomewhere(page: string, url: string) {
  const [path, anchor] = decodeURI(url).split("#");
  const target = path ? join(dirname(page), path) : page;
  if (!existsSync(target)) return false;
  return !anchor || !target.endsWith(".md") || anchorsOf(target).includes(anchor);
}

test("every relative link leads to a file, and to a heading in it", () => {
  const broken: string[] = [];
  for (const page of PAGES) {
    visit(parseMarkdown(read(page)), (node) => {
      if (!("url" in node) || URL.canParse(node.url)) return;
      if (!leadsSomewhere(page, node.url)) broken.push(`${page}: ${node.url}`);
    });
  }
  expect(broken).toEqual([]);
});
