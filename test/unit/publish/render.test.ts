import * as fc from "fast-check";
import { describe, expect, test } from "vitest";

import {
  findingMarker,
  findingNumberIn,
  fixedMarker,
} from "../../../src/findings/publish/markers.ts";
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

const OUR_HTML = ["<sub>", "</sub>"];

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
  test("gives the round, assessment, findings by severity, coverage, hidden count and notes", () => {
    const post = reviewPost({
      round: 2,
      reviewedSince: "1234567890",
      findings: [
        finding({ number: 4, severity: "low", path: "read me.md", line: 3, endLine: 5 }),
        finding({ number: 5, severity: "critical", category: "security", title: "SQL injection" }),
      ],
      fixed: [{ number: 1, title: "", commentId: null, reason: "" }],
      stillOpen: [2, 3],
      hidden: { judge: 2, suppression: 1 },
      coverage: coverage({ totalFiles: 2, skipped: [{ path: "yarn.lock", reason: "lockfile" }] }),
      banners: ["Touches `billing/**`."],
      footnotes: ["Weighed L3. Turn it off with `/feedback L3 down`."],
      postedBy: "octocat",
    });
    const blob = `${OPTIONS.webUrl}/blob/${HEAD}`;
    const layout = { ...SINGLE_COMMENT, commented: new Set([5]) };
    expect(renderReviewBody(post, layout, OPTIONS).body.split("\n\n")).toEqual([
      "## Winnow review: round 2 (`9c1e07b`, changes since `1234567`)",
      "> Touches `billing/**`.",
      "One thing to mend.",
      "### 2 findings: 1 critical, 1 low",
      `- **F5 · Critical** (security): SQL injection · [\`a.ts:1\`](${blob}/a.ts#L1)`,
      `- **F4 · Low** (correctness): The total is off by one · [\`read me.md:3-5\`](${blob}/read%20me.md?plain=1#L3-L5)`,
      "  The loop skips the last item.",
      "**Fixed:** F1.",
      "**Still open:** F2, F3.",
      "**Coverage:** 1 of 2 files. Skipped: `yarn.lock` (lockfile).",
      "**Hidden:** 3 findings (2 rejected by the judge, 1 dismissed before).",
      "Checked and posted by `octocat`.",
      "<sub>Weighed L3. Turn it off with `/feedback L3 down`.</sub>",
    ]);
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
      stillOpen: Array.from({ length: 20_000 }, (_, index) => index),
      coverage: coverage({ skipped: Array(3_000).fill({ path: long, reason: "binary" }) }),
    });
    const { body, leftOut } = renderReviewBody(post, SINGLE_COMMENT, OPTIONS);
    expect(body.length).toBeLessThanOrEqual(65_000);
    expect(leftOut).toEqual([2, 3]);
  });
});

describe("a suggestion", () => {
  const render = (suggestion: string) =>
    renderInlineComment(finding({ suggestion }), "committable", OPTIONS);

  test.each([
    ["  return n;\r\n", "```suggestion\n  return n;\n```"],
    ["```js\n@a #1\n```", "````suggestion\n```js\n@a #1\n```\n````"],
    ["", "```suggestion\n```"],
  ])("%j is fenced exactly", (suggestion, fenced) => {
    expect(render(suggestion)).toContain(`\n\n${fenced}\n\n`);
  });

  test.each([`key = "${SECRET}"`, "/merge", "<!-- winnow:review:r1 -->", "x".repeat(70_000)])(
    "that cannot be posted as it is gets no apply button (%#)",
    (suggestion) => {
      expect(liveContent(render(suggestion), OUR_HTML)).toEqual([]);
      expect(render(suggestion).length).toBeLessThan(65_000);
    },
  );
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
      renderInlineComment(hostile, "shown", OPTIONS),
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
