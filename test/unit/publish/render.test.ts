import * as fc from "fast-check";
import { describe, expect, test } from "vitest";

import {
  findingMarker,
  findingNumberIn,
  fixedMarker,
} from "../../../src/findings/publish/markers.ts";
import { HEADINGS } from "../../../src/findings/publish/phrases.ts";
import type { DescriptionPost } from "../../../src/findings/publish/posts.ts";
import { renderDescription } from "../../../src/findings/publish/render-description.ts";
import { renderInlineComment } from "../../../src/findings/publish/render-finding.ts";
import {
  renderReview,
  renderReviewBody,
  SINGLE_COMMENT,
} from "../../../src/findings/publish/render-review.ts";
import { hostileMarkdown } from "./hostile-markdown.ts";
import { liveContent, OPTIONS, SECRET } from "./live-content.ts";
import { coverage, finding, HEAD, reviewPost } from "./posts.ts";

const OUR_HTML = [
  "<sub>",
  "</sub>",
  "</details>",
  ...[HEADINGS.prompt, HEADINGS.notes, HEADINGS.commands].map(
    (name) => `<details><summary>${name}</summary>`,
  ),
];

function descriptionPost(changes: Partial<DescriptionPost["description"]> = {}): DescriptionPost {
  const description = {
    type: "Bug fix",
    summary: "Totals now count the last item.",
    changes: [{ path: "src/cart/total.ts", change: "Mends the loop." }],
    howToTest: "Run `npm test`.",
    ...changes,
  };
  return {
    runId: "r",
    headSha: HEAD,
    commits: 3,
    description,
    coverage: coverage(),
    shortfall: null,
  };
}

describe("a review's body", () => {
  test("gives the outcome, what blocks, each finding by title, and folds the rest", () => {
    const post = reviewPost({
      round: 2,
      reviewedSince: "1234567890",
      gate: { mode: "enforce", blockOn: ["critical", "high"] },
      findings: [
        finding({ number: 4, severity: "low", path: "read me.md", line: 3, endLine: 5 }),
        finding({ number: 5, severity: "critical", category: "security", title: "SQL injection" }),
      ],
      fixed: [{ number: 1, title: "Slow loop", commentId: 11, reason: "" }],
      stillOpen: [{ ...finding({ number: 2, severity: "high", title: "Leak" }), commentId: 12 }],
      hidden: { judge: 2, suppression: 1 },
      coverage: coverage({ totalFiles: 2, skipped: [{ path: "yarn.lock", reason: "lockfile" }] }),
      banners: ["Touches `billing/**`."],
      footnotes: ["Weighed L3. Turn it off with `/feedback L3 down`."],
      postedBy: "octocat",
    });
    const blob = `${OPTIONS.webUrl}/blob/${HEAD}`;
    const thread = `${OPTIONS.webUrl}/pull/4#discussion_r`;
    const layout = { ...SINGLE_COMMENT, commented: new Set([5]) };
    const { body } = renderReviewBody(post, layout, OPTIONS);
    expect(body.split("\n\n")).toEqual([
      "## Winnow review: 2 new findings, 1 still open, 2 blocking, 1 fixed",
      expect.stringMatching(/^\*\*F5, F2 block merging\.\*\*/),
      "> Touches `billing/**`.",
      "One thing to mend.",
      "### New: 1 critical, 1 low",
      `- **F5 · Critical** (security, blocking): SQL injection · [\`a.ts:1\`](${blob}/a.ts#L1)`,
      `- **F4 · Low** (correctness): The total is off by one · [\`read me.md:3-5\`](${blob}/read%20me.md?plain=1#L3-L5)`,
      "  The loop skips the last item.",
      "### Still open",
      `- **F2 · High** (correctness, blocking): Leak · [\`a.ts:1\`](${blob}/a.ts#L1) · [thread](${thread}12)`,
      "### Fixed",
      `- **F1**: Slow loop · [thread](${thread}11)`,
      "Review round 2, of `9c1e07b`, changes since `1234567`. **Coverage:** 1 of 2 files. Skipped: `yarn.lock` (lockfile).",
      "Checked and posted by `octocat`.",
      "<details><summary>Prompt for a coding agent</summary>",
      expect.stringMatching(/^```text\nFix these/),
      "F5 (critical) at a.ts:1: SQL injection\n    The loop skips the last item.",
      "F2 (high) at a.ts:1: Leak\n    The loop skips the last item.",
      "F4 (low) at read me.md:3-5: The total is off by one\n    The loop skips the last item.\n```",
      "</details>",
      "<details><summary>What else Winnow took into account</summary>",
      "**Hidden:** 3 findings (2 found untrue on a second look, 1 dismissed before).",
      "- Weighed L3. Turn it off with `/feedback L3 down`.",
      "</details>",
      "<details><summary>Commands</summary>",
      expect.stringMatching(/^Reply in.*`@winnow review`.*describe.*ask.*pause.*resume.*help.*$/),
      "</details>",
    ]);
    expect(body).not.toMatch(/\b(judge|verdict|gate|staged|protected|candidate)\b/i);
  });

  test("says that an advisory check stops no merge, and with no check that nothing blocks", () => {
    const findings = [finding({ severity: "high" })];
    const gate = { mode: "advisory", blockOn: ["high"] } as const;
    expect(renderReview(reviewPost({ findings, gate }), OPTIONS)).toContain("not stop a merge");
    expect(renderReview(reviewPost({ findings }), OPTIONS)).not.toContain("block");
  });

  test.each([
    { shortfall: "The model's answer was cut off." },
    { coverage: coverage({ unread: [{ path: "map.json", reason: "no_patch" }] }) },
    { coverage: coverage({ unlistedFiles: 5 }) },
  ])("says first that it is partial, and never that it is clean: %j", (changes) => {
    const body = renderReview(reviewPost(changes), OPTIONS);
    expect(body.split("\n\n")[1]).toContain("This review is partial");
    expect(body).not.toContain("No findings");
    expect(renderReview(reviewPost(), OPTIONS)).toContain("No findings");
  });

  test("fits GitHub's limit with every field at its longest", () => {
    const long = "word ".repeat(4_000);
    const post = reviewPost({
      summary: { assessment: long, explainer: long, analysis: long },
      findings: [1, 2, 3].map((number) => finding({ number, body: long, suggestion: long })),
      shortfall: long,
      banners: Array(50).fill(long),
      footnotes: Array(50).fill(long),
      stillOpen: Array.from({ length: 500 }, (_, number) => ({
        ...finding({ number }),
        commentId: 1,
      })),
      coverage: coverage({ skipped: Array(3_000).fill({ path: long, reason: "binary" }) }),
    });
    const { body, leftOut } = renderReviewBody(post, SINGLE_COMMENT, OPTIONS);
    expect(body.length).toBeLessThanOrEqual(65_000);
    expect(leftOut).toContain(3);
    expect(leftOut).not.toContain(1);
  });
});

describe("a suggestion", () => {
  const render = (suggestion: string) =>
    renderInlineComment(finding({ suggestion }), reviewPost(), "committable", OPTIONS);

  test.each([
    ["  return n;\r\n", "```suggestion\n  return n;\n```"],
    ["```js\n@a #1\n```", "````suggestion\n```js\n@a #1\n```\n````"],
    ["", "```suggestion\n```"],
  ])("%j is fenced exactly", (suggestion, fenced) => {
    expect(render(suggestion)).toContain(`\n\n${fenced}\n\n`);
  });

  test.each([
    `key = "${SECRET}"`,
    "/merge",
    "caf\uFFFD",
    "<!-- winnow:review:r1 -->",
    "x".repeat(70_000),
  ])("that cannot be posted as it is gets no apply button (%#)", (suggestion) => {
    expect(liveContent(render(suggestion), OUR_HTML)).toEqual([]);
    expect(render(suggestion).length).toBeLessThan(65_000);
  });
});

describe("a description", () => {
  test("has the documented shape", () => {
    expect(renderDescription(descriptionPost(), 41, OPTIONS).split("\n\n")).toEqual([
      "## Description: PR #41 (`9c1e07b`, 3 commits)",
      "**Type:** Bug fix",
      "Totals now count the last item.",
      "## Changes",
      "| File | Change |\n| :-- | :-- |\n| `src/cart/total.ts` | Mends the loop. |",
      "## How to test",
      "Run `npm test`.",
      expect.stringMatching(/^<sub>.*automated.*changed nothing else.*<\/sub>$/),
    ]);
  });

  test("trims the table's tail, counts the rows, and keeps the summary and test plan", () => {
    const changes = Array.from({ length: 500 }, (_, index) => ({
      path: `file-${index}.ts`,
      change: "x".repeat(400),
    }));
    const body = renderDescription(descriptionPost({ changes }), 41, OPTIONS);
    const kept = body.match(/^\| `file-/gm)!.length;
    expect(body.length).toBeLessThanOrEqual(65_000);
    expect(body).toContain(`\`file-${kept - 1}.ts\``);
    expect(body).toContain(`${500 - kept} more rows did not fit`);
    expect(body).toMatch(/Totals now count[^]*Run `npm test`/);
  });
});

test("hostile text in every field at once leaves a whole post inert", async () => {
  const property = fc.property(hostileMarkdown, hostileMarkdown, hostileMarkdown, (a, b, c) => {
    const hostile = finding({
      title: a,
      body: b,
      path: c,
      suggestion: c,
      rule: b,
      criticalPath: a,
    });
    const post = reviewPost({
      summary: { assessment: c, explainer: "", analysis: "" },
      findings: [hostile, { ...hostile, number: 2, body: a }],
      coverage: coverage({ skipped: [{ path: a, reason: "binary" }] }),
      shortfall: b,
      banners: [a],
      footnotes: [b],
    });
    const changes = [{ path: a, change: b }];
    const described = descriptionPost({ type: c, summary: a, howToTest: b, changes });
    for (const body of [
      renderReview(post, OPTIONS),
      renderInlineComment(hostile, post, "shown", OPTIONS),
      renderDescription(described, null, OPTIONS),
    ]) {
      expect(liveContent(body, OUR_HTML)).toEqual([]);
    }
  });
  await fc.assert(property, { seed: 41, numRuns: 100 });
});

test("a comment names its finding only by the marker on its last line", () => {
  expect(findingNumberIn(`Text\r\n\r\n${findingMarker("run 1", 12)}\r\n`)).toBe(12);
  expect(findingNumberIn(`${findingMarker("r", 12)}\n\nQuoted above.`)).toBeNull();
  expect(findingNumberIn(fixedMarker("r", 12))).toBeNull();
});
