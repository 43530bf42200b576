import * as fc from "fast-check";
import { describe, expect, it } from "vitest";

import { fencedLines, readTranscript } from "../../../sandbox/model/behaviour/transcript.ts";
import { definitionsAround } from "../../../src/engine/context/outline.ts";
import { outlineOf } from "../../../src/engine/context/parse.ts";
import { readBaseFile } from "../../../src/engine/tools/base-file.ts";
import { codeTools } from "../../../src/engine/tools/code.ts";
import { Fault } from "../../../src/platform/fault.ts";
import { changedFile, codeOf, numberedLines, pullRequest, saying, useStandIn } from "./harness.ts";

const standIn = useStandIn();

function shown(role: string, label: string) {
  const { prompt } = readTranscript(JSON.parse(standIn.sent(role)[0]!));
  return fencedLines(prompt, label).join("\n");
}

const steps = (count: number) => "  step();\n".repeat(count);
const total = (last: string) =>
  `import { roundCents } from "./money.ts";\nfunction unrelated() {\n${steps(6)}}\nexport function cartTotal(cart) {\n  opening();\n${steps(12)}  ${last}\n${steps(12)}  closing();\n}\n`;
const OTHERS = {
  "src/money.ts":
    "/** Rounds down. */\nexport function roundCents(n) {\n  return Math.floor(n);\n}\n",
  "src/pay.ts": `import { cartTotal } from "./cart.ts";\nfunction pay(cart) {\n  charge(cartTotal(cart));\n}\n`,
  "tool.py": "def roundCents(n):\n    return in_python\n",
};

function cartChange() {
  standIn.server.script({ findings: [] });
  return pullRequest(
    standIn.model,
    { ...OTHERS, "src/cart.ts": total("sum(cart);") },
    { ...OTHERS, "src/cart.ts": total("roundCents(sum(cart));") },
  );
}

describe("the first request", () => {
  it("holds the changed function, what it calls and its callers, from one pass", async () => {
    const pr = cartChange();
    await pr.review();
    expect(shown("reviewer", "diff")).toMatch(
      /10 \|export function cartTotal.*opening.*24\+\| {2}roundCents.*closing\(\);\n38 \|}$/s,
    );
    expect(shown("reviewer", "diff")).not.toContain("unrelated");
    const related = shown("reviewer", "related");
    expect(related).toContain("=== src/pay.ts (uses cartTotal)\n2 |function pay(cart) {");
    expect(related).toContain("=== src/money.ts (defines roundCents)\n1 |/** Rounds down. */");
    expect(related).not.toContain("in_python");
    expect(pr.code.passes.count).toBe(1);
  });

  it("takes nothing from a file that the policy skips", async () => {
    const pr = cartChange();
    pr.input.change.files.push(changedFile("src/money.ts", "", OTHERS["src/money.ts"]));
    pr.input.guidance.skippedPaths = ["src/money.ts"];
    await pr.review();
    expect(standIn.sent()[0]).not.toContain("Math.floor");
  });

  it("goes without context when GitHub gives none", async () => {
    const pr = cartChange();
    const fail = () => Promise.reject(new Fault("upstream", "GitHub answered 502."));
    Object.assign(pr.code, { readFile: fail, scan: fail });
    expect((await pr.review()).shortfall).toBeNull();
    expect(shown("reviewer", "diff")).toContain("24+|  roundCents");
  });

  it("shows only the header and the surroundings in a very long function", async () => {
    standIn.server.script({ findings: [] });
    const long = (middle: string) =>
      `function huge() {\n${steps(2000)}${middle}\n${steps(2000)}}\n`;
    await pullRequest(standIn.model, { "a.js": long("a();") }, { "a.js": long("b();") }).review();
    expect(shown("reviewer", "diff")).toContain("1 |function huge() {");
    expect(shown("reviewer", "diff").length).toBeLessThan(1500);
  });
});

it.each([
  ["a.tsx", "const total = (a: A) => {\n  first();\n  price(<b />);\n};\nafter();"],
  ["a.py", "def total(a):\n    with lock() as (b, c):\n        price(a)\n    last()\nafter()"],
  ["a.go", "func (c *C) total() {\n\tswitch {\n\tcase price(c): }\n}\nvar after = 1"],
  ["a.rs", "fn total(a: &A) -> u32 {\n    first();\n    a.price()\n}\nconst AFTER: u8 = 1;"],
  ["A.java", "class A { int total() {\n  first();\n  return price();\n}\n}"],
  ["a.c", "static int *total(struct a *a) {\n  first();\n  return price(a);\n}\nint after;"],
  ["a.php", "<?php function total($a) {\n  first();\n  return price($a);\n}\nafter();"],
  ["a.rb", "def total(a)\n  first\n  price(a)\nend\nafter"],
])("finds the function around a line of %s, and what the line calls", async (path, text) => {
  const outline = await outlineOf(path, text.split("\n"));
  expect(definitionsAround(outline, 3).at(-1)).toMatchObject({ name: "total", from: 1, to: 4 });
  expect(outline.calls).toContainEqual({ name: "price", line: 3 });
});

it("hands the judge the lines and the searches that a finding rests on", async () => {
  const pr = cartChange();
  const search = (text: string) => ({
    type: "tool_use" as const,
    name: "search_code",
    input: { text },
  });
  const comment = {
    path: "src/cart.ts",
    line: 24,
    quote: "  roundCents(sum(cart));",
    body: "Nothing calls refundRest for the lost cent.",
    rationale: "See src/money.ts:3, `src/pay.ts` lines 2-3 and ../../etc/hosts.txt:1.",
  };
  standIn.server.enqueue(
    { content: [search("refundRest"), search("in_python")] },
    saying({ comments: [comment] }),
  );
  await pr.review();
  expect(shown("judge", "diff")).toMatch(/opening.*closing/s);
  expect(shown("judge", "cited")).toMatch(
    /money\.ts\n2 \|export function.*floor.*pay\.ts.*charge/s,
  );
  expect(shown("judge", "searches")).toBe('{"text":"refundRest"}\nNo match.');
  // One pass for the context, and one for both searches.
  expect([pr.code.passes.count, standIn.sent("judge").length]).toEqual([2, 1]);
});

describe("search", () => {
  const [, search] = codeTools(
    codeOf({ "a.ts": numberedLines(20, { 2: "Total;", 4: "subtotal;", 15: "total(a);" }) }),
  );
  const lines = async (input: object) =>
    (await search!.run(input, [])).text.match(/(?<=:)\d+(?=:)/g);

  it("can ask for whole words and for letter case", async () => {
    expect(await lines({ text: "total", whole_word: true })).toEqual(["2", "15"]);
    expect(await lines({ text: "total", match_case: true })).toEqual(["4", "15"]);
    expect(await lines({ text: "total(", whole_word: true })).toEqual(["15"]);
  });

  it("shows each line of context once", async () => {
    const { text } = await search!.run({ text: "total", context_lines: 2 }, []);
    expect(text.match(/^(?:\d+|===)/gm)!.join(" ")).toBe("=== 1 2 3 4 5 6 === 13 14 15 16 17");
  });
});

describe("reading the base", () => {
  it("gives any file as it was", async () => {
    const text = fc
      .array(fc.constantFrom("a\n", "b\n", "c\n", "\n", "d\r\n"), { maxLength: 40, size: "max" })
      .map((lines) => lines.join(""));
    await fc.assert(
      fc.asyncProperty(text, fc.option(text, { nil: undefined }), async (before, after) => {
        fc.pre(before !== (after ?? ""));
        const code = codeOf(after === undefined ? {} : { f: after });
        expect(await readBaseFile("f", [changedFile("f", before, after)], code)).toEqual({
          kind: "text",
          text: before.replaceAll("\r", ""),
        });
      }),
      { seed: 20261229, numRuns: 200 },
    );
  });

  it("says why it cannot, and never passes the head off as the base", async () => {
    const files = [
      changedFile("new", undefined, "a\n"),
      { ...changedFile("big", "a\n", "b\n"), patch: null },
    ];
    const [read] = codeTools(codeOf({ new: "a\n", big: "b\n" }), files);
    expect((await read!.run({ path: "new", base: true }, [])).text).toContain("The change adds");
    expect((await read!.run({ path: "big", base: true }, [])).text).toContain("not available");
  });
});
