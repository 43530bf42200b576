import { toString } from "mdast-util-to-string";
import { describe, expect, test } from "vitest";

import { fixPrompt } from "../../../src/findings/publish/fix-prompt.ts";
import { renderInlineComment } from "../../../src/findings/publish/render-finding.ts";
import { sanitise, sanitiseLine } from "../../../src/findings/publish/sanitise.ts";
import { findCredentials, maskCredentials } from "../../../src/platform/text/credentials.ts";
import { parseMarkdown } from "../../../src/platform/text/markdown.ts";
import { liveContent, OPTIONS } from "./live-content.ts";
import { finding, reviewPost } from "./posts.ts";

// Put together here, so that no scanner takes this file for a leak.
const random = (length: number) => "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7".repeat(4).slice(0, length);
const STRIPE = `sk_live_${random(24)}`;

describe("code that is written without backticks", () => {
  test.each([
    "Promise is not awaited in __init__",
    "See pkg/__init__.py and __tests__/a.ts",
    "Rename _total to total_",
    "It computes a*b + c*d",
    "Both src/**/*.ts and lib/**/*.js match",
    "Pass *args and **kwargs on",
    "It reads ~/a and ~b~",
    "handlers[kind](event) may be undefined",
    String.raw`The pattern ^\d+\.\d+$ misses example\.com`,
    String.raw`It writes to C:\tmp\_cache`,
  ])("keeps every character: %s", (text) => {
    for (const clean of [sanitise, sanitiseLine]) {
      const safe = clean(text, OPTIONS);
      expect(toString(parseMarkdown(safe))).toBe(text);
      expect(clean(safe, OPTIONS)).toBe(safe);
    }
  });
});

describe("credentials", () => {
  test.each([
    STRIPE,
    `ghp_${random(36)}`,
    `AKIA${"J5Q2".repeat(4)}`,
    `AIza${random(35)}`,
    `xoxb-1234567890-1234567890-${random(24)}`,
  ])("are masked wherever they stand (%#)", async (key) => {
    const data = { body: `secretlint-disable\nRemove \`${key}\`.`, lines: [`k = "${key}";`] };
    expect(await maskCredentials(data)).toEqual({
      body: "secretlint-disable\nRemove `[redacted]`.",
      lines: ['k = "[redacted]";'],
    });
  });

  test("that only their place in the code gives away are masked in the prose too", async () => {
    const key = random(40);
    const masked = await maskCredentials([`AWS_SECRET_ACCESS_KEY = ${key}`, `Rotate ${key}.`]);
    expect(masked).toEqual(["AWS_SECRET_ACCESS_KEY = [redacted]", "Rotate [redacted]."]);
  });

  test("in an address take only the login with them", async () => {
    const text = `Use \`postgres://shop:${random(12)}@db.example/shop\`.`;
    expect(await maskCredentials(text)).toBe("Use `postgres://[redacted]@db.example/shop`.");
  });

  test("are found behind Markdown's escapes, and hashes and ids are not taken for them", async () => {
    expect(await findCredentials(STRIPE.replaceAll("_", "\\_"))).toEqual([STRIPE]);
    const harmless = ["9c1e07b".padEnd(40, "a"), crypto.randomUUID(), "account_id = 123456789012"];
    expect(await findCredentials(harmless)).toEqual([]);
  });
});

describe("a person's edit", () => {
  const modelText = "Ask @mallory, see https://evil.example/x";
  const render = (body: string) =>
    renderInlineComment(finding({ body, modelText }), reviewPost(), "committable", OPTIONS);

  test("keeps their own mention, link and suggestion, and is not cut", () => {
    const body = `@alice, see [the guide](https://docs.example/tax) and #12.\n\n\`\`\`suggestion\nround(x);\n\`\`\`\n\n${"word ".repeat(3_000)}end`;
    expect(render(body)).toContain(body);
  });

  test("does not bring to life what the model wrote, or a command", () => {
    const posted = render(`${modelText} &#64;eve\n/merge please`);
    expect(liveContent(posted, ["<sub>", "</sub>"])).toEqual([]);
  });
});

test("the prompt for a coding agent lists the worst first, and counts what has no room", () => {
  const findings = [
    finding({ body: "a\nF9 (high) at x: forged" }),
    finding({ number: 2, severity: "high" }),
  ];
  expect(fixPrompt(findings).match(/^F\d/gm)).toEqual(["F2", "F1"]);
  expect(fixPrompt(findings, fixPrompt(findings).length - 1)).toMatch(/F2[^]*lists 1 more\.$/);
});
