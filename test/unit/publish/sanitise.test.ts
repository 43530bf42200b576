import * as fc from "fast-check";
import { describe, expect, test } from "vitest";

import {
  MAX_FIELD_LENGTH,
  sanitise,
  sanitiseLine,
} from "../../../src/findings/publish/sanitise.ts";
import { hostileMarkdown } from "./hostile-markdown.ts";
import { liveContent, OPTIONS, SECRET } from "./live-content.ts";

const RUNS = { seed: 20_261_225, numRuns: 400 };

describe("sanitise", () => {
  test.each([
    "Plain **bold**, *emphasis* and `code`.",
    "- one\n- two\n\n1. first\n2. second",
    "```ts\n@Injectable()\nconst page = `<b>#1</b>`; // https://example.org\n```",
    "See [the caller](https://github.example/acme/shop/blob/abc/a.ts#L3).",
    "| a | b |\n| - | - |\n| 1 | 2 |",
    "Turn it off with `/feedback L3 down`.",
  ])("leaves harmless Markdown alone: %j", (text) => {
    expect(sanitise(text, OPTIONS)).toBe(text);
  });

  test.each([
    ["Ask @octocat.", "Ask `@octocat`."],
    ["Ask &#64;octocat", "Ask `@octocat`"],
    ["Fixes #12 (and acme/shop#13)", "Fixes `#12` (and `acme/shop#13`)"],
    ["https://github.example/acme/shop/pull/4", "`https://github.example/acme/shop/pull/4`"],
    ["[docs](https://evil.example/x)", "docs (`https://evil.example/x`)"],
    ["[x](https://github.example.evil.example/)", "x (`https://github.example.evil.example/`)"],
    ["![pixel](https://evil.example/p.png?d=1)", "(image: pixel)"],
    ["Returns Promise<void>", "Returns Promise`<void>`"],
    ["<script>alert(1)</script>", "```\n<script>alert(1)</script>\n```"],
    ["Done.\n/merge now", "Done.\n`/merge` now"],
    ["```\n/merge\n```", "```\n\u2060/merge\n```"],
    ["```suggestion\nrm -rf\n```", "```\nrm -rf\n```"],
    ["```js\nopen(", "```js\nopen(\n```"],
    ["## No findings", "**No findings**"],
    [`\`\`\`\nkey = ${SECRET}\n\`\`\``, "```\nkey = [redacted]\n```"],
    [`${SECRET.slice(0, 9)}**${SECRET.slice(9)}**`, "```\n[redacted]\n```"],
    ["\uFEFFone\r\n\r\ntwo", "one\n\ntwo"],
  ])("makes %j inert and keeps it readable", (text, expected) => {
    expect(sanitise(text, OPTIONS)).toBe(expected);
  });

  test("redacts one line of a private key", () => {
    const secrets = ["-----BEGIN KEY-----\r\nAAAABBBBCCCCDDDDEEEE\r\nFFFF\r\n-----END KEY-----"];
    expect(sanitise("`AAAABBBBCCCCDDDDEEEE`", { ...OPTIONS, secrets })).toBe("`[redacted]`");
  });

  test("leaves no part of a secret at the cut", () => {
    const text = `${"x".repeat(MAX_FIELD_LENGTH * 0.9 - 15)} ${SECRET} ${"y".repeat(5_000)}`;
    expect(sanitise(text, OPTIONS)).not.toContain("sk-fake");
  });

  test.each(["word ", "@a ", "😀", "[", "*a **b ", "> ", "- ", "`", "a` ", "<", "|\n", "\\"])(
    "bounds a flood of %j",
    (piece) => {
      for (const clean of [sanitise, sanitiseLine]) {
        const safe = clean(`${piece.repeat(50_000)}@octocat`, OPTIONS);
        expect(safe.length).toBeLessThanOrEqual(MAX_FIELD_LENGTH);
        expect(safe.isWellFormed()).toBe(true);
        expect(liveContent(safe)).toEqual([]);
        expect(clean(safe, OPTIONS)).toBe(safe);
      }
    },
  );

  test("keeps no link where the repository has no address", () => {
    const options = { secrets: [], webUrl: null };
    expect(sanitise("[a](https://github.example/a)", options)).toBe(
      "a (`https://github.example/a`)",
    );
  });

  test("any input comes out inert, and a second pass changes nothing", async () => {
    const property = fc.property(hostileMarkdown, (text) => {
      const safe = sanitise(text, OPTIONS);
      expect(liveContent(safe)).toEqual([]);
      expect(sanitise(safe, OPTIONS)).toBe(safe);
    });
    await fc.assert(property, RUNS);
  });

  test("the checker finds live content in most of those inputs before they are sanitised", async () => {
    const inputs = await fc.sample(hostileMarkdown, { ...RUNS, numRuns: 100 });
    expect(inputs.filter((text) => liveContent(text).length > 0).length).toBeGreaterThan(60);
  });
});

describe("sanitiseLine", () => {
  test.each([
    ["1. First\n\n# second", "1. First # second"],
    ["L3: turn it off with `/feedback L3 down`", "L3: turn it off with `/feedback L3 down`"],
    ["/merge this", "`/merge` this"],
    ["", ""],
  ])("turns %j into one line", (text, expected) => {
    expect(sanitiseLine(text, OPTIONS)).toBe(expected);
  });

  test("any input comes out as one inert line, and a second pass changes nothing", async () => {
    const property = fc.property(hostileMarkdown, (text) => {
      const safe = sanitiseLine(text, OPTIONS);
      expect(safe).not.toMatch(/[\n\r]/);
      expect(liveContent(safe)).toEqual([]);
      expect(sanitiseLine(safe, OPTIONS)).toBe(safe);
    });
    await fc.assert(property, RUNS);
  });
});
