import { expect, test } from "vitest";

import page from "../../../docs/guidance.md";
import { readKnowledgeDocument } from "../../../src/guidance/knowledge/document.ts";
import { readProfile } from "../../../src/guidance/profile/document.ts";
import { pathMatcher } from "../../../src/platform/text/path-matcher.ts";
import { gather } from "./fixtures.ts";

const examples = Object.fromEntries(
  [...page.matchAll(/^```\w+ title="(.+)"\n([^]*?)^```$/gm)].map(([, name, text]) => [name, text]),
);

test("the page's examples work together, with no warning", async () => {
  const { rules, notes } = readKnowledgeDocument(examples["knowledge.md"]);
  expect(rules.map(({ enabled }) => enabled)).toEqual([true, false]);
  const files = { ...examples, "docs/style/names.md": "Name things plainly." };
  const { prompt, policy, banners, warnings } = await gather(files, {
    paths: ["db/seed.sql", "src/billing/refund.ts", "test/fixtures/a.json"],
    rules: rules.filter(({ enabled }) => enabled),
    notes,
    profile: { ...readProfile(examples["profile.md"]), revision: 1 },
    library: [{ path: "money/SKILL.md", text: examples["money/SKILL.md"] }],
  });

  expect(warnings).toEqual([]);
  expect(prompt.context).toMatch(/a token.*integer cents.*pipeline.*tenant.*Handlers.*rounding/s);
  expect(prompt.context).not.toContain("PHONY");
  expect(prompt.library).toContain("- money: Review arithmetic on money. Use when");
  expect(prompt.profile).toMatch(/A refund never exceeds.*their currency.*Import order/s);
  expect(prompt.skippedPaths).toEqual(["test/fixtures/a.json"]);
  expect(policy).toMatchObject({
    minSeverity: "medium",
    maxFindings: 20,
    maxNits: 2,
    blockOn: ["critical"],
  });
  expect(banners).toEqual([expect.stringContaining("`Database schema`: `db/seed.sql`")]);
});

test("the table of patterns is true", () => {
  const rows = [...page.matchAll(/^\| `([^`]+)` \| `([^`]+)` \| `([^`]+)` \|$/gm)];
  expect(rows).toHaveLength(5);
  for (const [, pattern, yes, no] of rows) {
    expect([yes!, no!].map(pathMatcher([pattern!])), pattern).toEqual([true, false]);
  }
});
