import * as fc from "fast-check";
import { describe, expect, test } from "vitest";

import { NoteKind, type Profile } from "../../../src/contract/guidance.ts";
import {
  readKnowledgeDocument,
  writeKnowledgeDocument,
} from "../../../src/guidance/knowledge/document.ts";
import { cleanRule, ruleProblem } from "../../../src/guidance/knowledge/entries.ts";
import { tidy } from "../../../src/guidance/outline.ts";
import { readProfile, writeProfile } from "../../../src/guidance/profile/document.ts";
import { collectSignals } from "../../../src/guidance/profile/signals.ts";
import { validateProfile } from "../../../src/guidance/profile/validate.ts";
import { teamRulesOf, tidyRule, withTeamRule } from "../../../src/guidance/skills/team-rules.ts";
import { codeOf, gather, SAVED_AS } from "./fixtures.ts";

const SYNTAX = [
  ["\n", "\n", "\n\n", "\r\n", "\r", " ", "    ", "\t", "\\", "#", "# ", "### ", "## Notes"],
  ["```", "````", "~~~", "```verbatim\n", "\n```", "---", "===", "- ", "1. ", ": ", "`", ")"],
  ["<!--", "-->", "<!-- winnow-revision: 1.9 -->", "(disabled)", "word", "\uFEFF", "\u2028"],
].flat();
const awkward = fc
  .array(
    fc.oneof(
      { weight: 9, arbitrary: fc.constantFrom(...SYNTAX) },
      { weight: 1, arbitrary: fc.string({ unit: "binary", maxLength: 3 }) },
    ),
    { minLength: 1, maxLength: 8 },
  )
  .map((parts) => parts.join(""));

describe("the knowledge document", () => {
  test("any rules and notes survive a write and a read", async () => {
    const rule = fc
      .record({ name: awkward, text: awkward, enabled: fc.boolean() })
      .map(cleanRule)
      .filter((it) => ruleProblem(it) === null);
    const note = fc.record({
      kind: fc.constantFrom(...NoteKind.options),
      text: awkward.map(tidy).filter(Boolean),
    });
    const notes = fc.uniqueArray(note, { selector: ({ kind }) => kind, maxLength: 4 });
    const context = fc.array(awkward, { maxLength: 3 });
    const property = fc.property(fc.array(rule), notes, context, (rules, kept, items) => {
      const document = { readAt: { repositoryId: 7, revision: 3 }, rules, notes: kept };
      const markdown = writeKnowledgeDocument("a/b", document, {
        installRules: items,
        learnings: items,
      });
      expect(readKnowledgeDocument(markdown)).toEqual(document);
    });
    await fc.assert(property, { seed: 4, numRuns: 2000 });
  });

  const DOCUMENT =
    "<!-- winnow-revision: 7.3 -->\n## RULES\n###  Déjà vu  (Disabled)\nOne.\n```sh\n# a\n```\n## notes\n### Custom Rules\nTwo.\n";

  test.each(SAVED_AS)("reads the same with %s", (_, save) => {
    expect(readKnowledgeDocument(save(DOCUMENT))).toEqual({
      readAt: { repositoryId: 7, revision: 3 },
      rules: [
        {
          name: "Déjà vu",
          text: expect.stringMatching(/^One.\n```sh\n# a\s+```$/),
          enabled: false,
        },
      ],
      notes: [{ kind: "custom_rules", text: "Two." }],
    });
  });

  test.each([
    ["", /^Line 1: .*neither/],
    ["## Rulez\n### A\nB", /^Line 1: "Rulez" is not a section/],
    ["## Rules\n- A bullet", /^Line 2: .*would be lost/],
    ["## Rules\n### A", /^Line 2: a rule needs some text/],
    ["## Rules\n### A\n```\n## Notes", /^Line 3: this code fence is never closed/],
    ["## Rules\n### A\nB\n# C\nD", /^Line 4: .*level 4/],
    ["## Notes\n### ideas\nB", /^Line 2: "ideas" is not a kind/],
    ["## Notes\n### patterns\nA\n### Patterns\nB", /^Line 4: there is already/],
    ["## Rules\n## Learnings\n### A\nB", /^Line 3: .*under neither/],
    ["<!-- winnow-revision: x -->\n## Rules", /^Line 1: the revision comment is damaged/],
  ])("refuses %j with the line and the reason", (markdown, message) => {
    expect(() => readKnowledgeDocument(markdown)).toThrow(message);
  });
});

describe("quick-add", () => {
  test.each([
    ["  - never   log\ntokens", "Never log tokens."],
    ["fetchUser may return null!", "fetchUser may return null!"],
    ["## évitez les `any`", "Évitez les `any`."],
    [" - ", ""],
  ])("tidies %j", (text, rule) => expect(tidyRule(text)).toBe(rule));

  test.each([
    ["Intro.", "Intro.\n\n## Team rules\n\n- New.\n"],
    ["## Team rules\n", "## Team rules\n\n- New.\n"],
    ["## team RULES\n- Old.\n\n## End\n", "## team RULES\n- Old.\n- New.\n\n## End\n"],
    ["## Team rules\nProse.\n## End", "## Team rules\nProse.\n\n- New.\n\n## End"],
    ["```\n## Team rules\n```", "```\n## Team rules\n```\n\n## Team rules\n\n- New.\n"],
  ])("adds to %j", (before, after) => expect(withTeamRule(before, "New.")).toBe(after));

  test("whatever was added is listed, and is never added twice", async () => {
    const property = fc.property(awkward.map(tidyRule).filter(Boolean), (rule) => {
      const skill = withTeamRule("## Team rules\n\n## End", rule)!;
      expect(teamRulesOf(skill)).toEqual([rule]);
      expect(withTeamRule(skill, rule.toLowerCase())).toBeNull();
    });
    await fc.assert(property, { seed: 4, numRuns: 1000 });
  });
});

describe("the profile", () => {
  const TREE = Array.from({ length: 30 }, (_, n) => `src/m${n}/a.ts`);
  const EMPTY: Profile = {
    summary: "",
    critical_paths: [],
    risk_paths: [],
    review_rules: [],
    do_not_flag: [],
  };
  const critical = (glob: string, checks = ["Check."]) => ({ glob, why: "Why.", checks });
  const each = TREE.map((_, n) => critical(`src/m${n}/**`, Array(9).fill(`Check ${n}.`)));

  test("a draft loses globs that match nothing or too much, and keeps to its limits", () => {
    const draft = { ...EMPTY, critical_paths: [critical("none/**"), critical("*.ts"), ...each] };
    const { profile, dropped } = validateProfile(draft, TREE);
    expect(profile.critical_paths.map(({ checks }) => checks.length)).toEqual(Array(24).fill(8));
    expect(dropped.map(({ reason }) => reason)).toEqual([
      "matches no file",
      "matches over half of the files",
      ...Array(6).fill("is past the limit of 24"),
    ]);
  });

  test("whatever a model drafts survives a write and a read", async () => {
    const texts = fc.array(awkward, { maxLength: 3 });
    const glob = fc.constant("src/m1/**");
    const draft = fc.record({
      summary: awkward,
      critical_paths: fc.tuple(fc.record({ glob, why: awkward, checks: texts })),
      risk_paths: fc.tuple(fc.record({ glob, label: awkward })),
      review_rules: texts,
      do_not_flag: texts,
    });
    const property = fc.property(draft, (drafted) => {
      const { profile } = validateProfile(drafted, TREE);
      expect(readProfile(writeProfile(profile))).toEqual(profile);
    });
    await fc.assert(property, { seed: 4, numRuns: 1000 });
  });

  test.each([
    ["## Risks\n- a", /^Line 2: .*no known section/],
    ["## Risk paths\n- `db/**`", /^Line 2: write a risk path as/],
    [`## Critical paths\n### a\n${"- b\n".repeat(9)}`, /^Line 2: .*at most 8 checks/],
  ])("refuses %j", (markdown, message) => expect(() => readProfile(markdown)).toThrow(message));

  test("a review walks at most 12 touched paths, and is credited with all of them", async () => {
    const profile = { ...EMPTY, critical_paths: each, revision: 1 };
    const { prompt, criticalPaths } = await gather({}, { profile, paths: TREE.slice(5, 20) });
    expect(prompt.profile.match(/^#### /gm)).toHaveLength(12);
    expect(prompt.profile).not.toContain("Check 4.");
    expect(criticalPaths).toHaveLength(15);
  });

  test("signals come from names, manifests and churn, and not from vendored code", async () => {
    const paths = ["src/billing/a.ts", "src/author.ts", "node_modules/auth/package.json", "go.mod"];
    const code = codeOf(Object.fromEntries(paths.map((path) => [path, "text"])));
    expect(await collectSignals(code, ["go.mod", "gone.ts", "go.mod"])).toMatchObject({
      sensitive: ["src/billing/"],
      churn: [{ path: "go.mod", commits: 2 }],
      files: [{ path: "go.mod", text: "text" }],
    });
  });
});
