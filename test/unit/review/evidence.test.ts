import { describe, expect, it } from "vitest";

import type { FindingContent } from "../../../src/contract/finding-content.ts";
import { checkEvidence } from "../../../src/engine/evidence/check.ts";
import { headOf } from "../../../src/engine/evidence/head.ts";
import { locateQuote } from "../../../src/engine/locate.ts";
import { changedFile, codeOf, finding, numberedLines } from "./harness.ts";

async function check(
  before: string,
  after: string | undefined,
  fields: Partial<FindingContent>,
  others = {},
) {
  const code = codeOf({ ...others, ...(after === undefined ? {} : { "a.ts": after }) });
  const files = [changedFile("a.ts", before, after), changedFile("map.json", undefined, "{}\n")];
  const [checked] = await checkEvidence([finding(fields)], [], headOf(files, code), code);
  return { ...checked!, reads: code.reads };
}

describe("the quote", () => {
  const [before, after] = [numberedLines(100), numberedLines(100, { 12: "  risky(a, b);" })];

  it.each([
    ["at its line", { line: 12, quote: "  risky(a, b);" }],
    ["at a wrong line", { line: 14, quote: "  risky(a, b);" }],
    ["spaced otherwise", { line: 12, quote: "risky(a,b);" }],
    ["with the diff's numbering", { line: 12, quote: "12+|  risky(a, b);" }],
    ["in part", { line: 12, quote: "risky(a" }],
    ["under a git prefix", { line: 12, quote: "risky(a, b);", path: "b/a.ts" }],
  ])("is found in the patch %s, with nothing fetched", async (_, fields) => {
    expect(await check(before, after, fields)).toMatchObject({
      path: "a.ts",
      line: 12,
      quote: "  risky(a, b);",
      hidden: null,
      reads: [],
    });
  });

  it("is found outside the diff by reading the file", async () => {
    const checked = await check(before, after, { line: 88, quote: "step(90);\nstep(91);" });
    expect(checked).toMatchObject({ line: 90, endLine: 91, hidden: null, reads: ["a.ts"] });
  });

  it.each([
    ["invented", { line: 12, quote: "invented();" }],
    ["removed", { line: 12, quote: "step(12);" }],
    ["missing", { line: 12, quote: " " }],
    ["in no file", { path: "b.ts", line: null }],
  ])("hides the finding when it is %s", async (_, fields) => {
    expect((await check(before, after, fields)).hidden?.by).toBe("evidence");
  });

  it("matches a CRLF file as it does the LF one", async () => {
    const checked = await check("a\r\nb\r\n", "a\r\nc\r\n", { line: 2, quote: "c" });
    expect(checked).toMatchObject({ line: 2, quote: "c", hidden: null });
  });

  it("makes a finding on a deleted file one about the whole file, unfetched", async () => {
    const checked = await check(before, undefined, { line: 3, quote: "step(3);" });
    expect(checked).toMatchObject({ line: null, hidden: null, reads: [] });
  });
});

describe("a suggestion", () => {
  const after = numberedLines(12, { 7: "    n = count()", 8: "    return n", 9: "    done()" });
  const suggest = (suggestion: string, fields = {}) =>
    check(numberedLines(12), after, { line: 8, quote: "    return n", suggestion, ...fields });

  it.each(["    return n + 1", "    if (n) {\n        return n\n    }"])(
    "stays when it fits: %j",
    async (suggestion) => {
      expect((await suggest(suggestion)).suggestion).toBe(suggestion);
      expect((await suggest(`\`\`\`ts\n${suggestion}\n\`\`\``)).suggestion).toBe(suggestion);
    },
  );

  it.each([
    ["repeats the line above and loses its indentation", "    n = count()\nreturn n + 1", {}],
    ["repeats the line above", "    n = count()\n    return n + 1", {}],
    ["repeats the line below", "    return n + 1\n    done()", {}],
    ["loses its indentation", "return n + 1", {}],
    ["swaps spaces for a tab", "\treturn n + 1", {}],
    ["leaves a block open", "    if (n) {", {}],
    ["elides code", "    // ... as before\n    return n + 1", {}],
    ["replaces a fragment", "    return n + 1", { quote: "return" }],
    ["covers more than was quoted", "    return n + 1", { endLine: 9 }],
  ])("becomes prose when it %s", async (_, suggestion, fields) => {
    const checked = await suggest(suggestion, fields);
    expect(checked).toMatchObject({ suggestion: null, hidden: null, line: 8 });
    expect(checked.body).toContain(`\`\`\`\n${suggestion}\n\`\`\``);
  });
});

describe("a claim that something is absent", () => {
  const quote = 'pay(total(user), tax(), fee(), "./map.json");';
  const top = { 5: "export function total(user) {", 6: "  const tax = 1;", 7: "let user;" };
  const claim = (body: string) =>
    check(
      numberedLines(210, top),
      numberedLines(210, { ...top, 200: quote }),
      { line: 200, quote, body },
      {
        "fee.ts": "export function fee() {}\n",
      },
    );

  it.each([
    ["`total()` is undefined.", "line 5 declares it"],
    ["The function total is not defined in this file.", "line 5 declares it"],
    ["This calls the undefined function `total`.", "line 5 declares it"],
    ["`fee` does not exist.", "fee.ts declares it on line 1"],
    ["`map.json` does not exist.", "map.json is part of this change"],
  ])("is dropped when a read or search contradicts it: %s", async (body, reason) => {
    expect((await claim(body)).hidden?.reason).toContain(reason);
  });

  it.each([
    "`tax` is not defined.",
    "`fee` is not imported.",
    "`pay` does not exist.",
    "`user` is undefined.",
    "`total` is undefined when the cart is empty.",
    "If `map.json` does not exist, this throws.",
  ])("stays when it holds, or is about a value: %s", async (body) => {
    expect((await claim(body)).hidden).toBeNull();
  });
});

describe("locateQuote", () => {
  it("takes the nearest of several places", () => {
    expect(locateQuote("a();\nb();\n\na();\n", "a();", 3)).toEqual({
      line: 4,
      endLine: null,
      quote: "a();",
    });
  });

  it("follows code that was wrapped or indented anew", () => {
    expect(locateQuote("\uFEFFx\r\nf(\r\n  a, b\r\n)\r\n", "f(a, b)", 1)).toEqual({
      line: 2,
      endLine: 4,
      quote: "f(\n  a, b\n)",
    });
  });

  it("does not take a longer line for the quoted one", () => {
    expect(locateQuote("return n + 1\n", "return n", 1)).toBeNull();
    expect(locateQuote("a\n", " ", 1)).toBeNull();
  });

  it("copes with a file of equal lines", () => {
    const found = locateQuote("a\n".repeat(200_000), "a\n".repeat(50_000), 120_000);
    expect(found).toMatchObject({ line: 120_000, endLine: 169_999 });
  });
});
