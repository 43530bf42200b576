import { createPatch } from "diff";
import { describe, expect, test } from "vitest";

import { mergeResults } from "../../../src/learning/outcomes/merge-result.ts";
import { staleCheck } from "../../../src/learning/outcomes/stale.ts";
import type { CodeSource } from "../../../src/platform/code/source.ts";
import type { ChangedFile } from "../../../src/platform/diff/changed-file.ts";

type Tree = Record<string, string>;

function codeOf(tree: Tree, { isCut = false } = {}): CodeSource {
  return {
    async readFile(path) {
      const text = tree[path];
      if (text === undefined) return { kind: "missing" };
      return text.includes("\0") ? { kind: "binary" } : { kind: "text", text };
    },
    listFiles: async () => ({ paths: Object.keys(tree), truncated: isCut }),
    scan: () => Promise.reject(new Error("Outcomes only search.")),
    search: async (query) => ({
      matches: Object.entries(tree)
        .filter(([, text]) => text.toLowerCase().includes(query.text.toLowerCase()))
        .map(([path, text]) => ({ path, line: 1, text })),
      stoppedAt: isCut ? "byte_budget" : null,
    }),
  };
}

function changes(before: Tree, after: Tree): ChangedFile[] {
  return Object.keys({ ...before, ...after })
    .filter((path) => before[path] !== after[path])
    .map((path) => ({
      path,
      previousPath: null,
      status: path in after ? "added" : "removed",
      additions: 1,
      deletions: 1,
      patch: createPatch(path, before[path] ?? "", after[path] ?? ""),
      blobSha: after[path] ?? null,
    }));
}

describe("a finding's fate", () => {
  const FLAGGED = "use(user.rate);";

  test.each<[string, string, Tree, string | null]>([
    ["unaddressed", "another line changed", { "a.ts": `first();\n${FLAGGED}\n` }, null],
    ["unaddressed", "it was reformatted", { "a.ts": "use(\n  user.rate\n);\n" }, null],
    ["unaddressed", "its file was renamed", { "b.ts": `${FLAGGED}\n` }, null],
    ["unaddressed", "its file cannot be read", { "a.ts": "\0" }, null],
    ["unaddressed", "its suggestion is elsewhere", { "a.ts": `${FLAGGED}\nend();\n` }, "end();"],
    ["fixed", "its line changed", { "a.ts": "use(rate);\n" }, "use(user?.rate);"],
    ["fixed", "its file is gone", {}, null],
    ["accepted", "its suggestion replaced it", { "a.ts": "use(0);\r\n" }, "use(0);"],
    [
      "accepted",
      "its guard was added",
      { "a.ts": `check();\n${FLAGGED}\n` },
      `check();\n${FLAGGED}`,
    ],
    ["accepted", "it was deleted as suggested", { "a.ts": "end();\n" }, ""],
  ])("is %s when %s", async (kind, _when, merged, suggestion) => {
    const place = { path: "a.ts", line: 1, endLine: null, quote: FLAGGED, blobSha: "old" };
    const finding = { ...place, suggestion, status: "open" } as const;
    const fates = await mergeResults([finding], changes({}, merged), codeOf(merged));
    expect(fates).toEqual([{ finding, kind }]);
  });
});

describe("a learning", () => {
  const KEPT = { "src/api/cart.ts": "checkCart(revalidateInput);\n" };
  const BEFORE = {
    ...KEPT,
    "src/api/old.ts": "checkCart();\n",
    "src/gateway/validate.ts": "function validateInput(input) {}\n",
  };

  test.each<[string, string | null, string | null]>([
    ["Input is checked", "src/gateway", "removed everything in its scope, src/gateway"],
    ["`validateInput()` covers it", null, "removed the last use of validateInput"],
    ["validateInput covers it", "src/api", "removed the last use of validateInput"],
    ["See src/gateway/validate.ts.", null, "removed src/gateway/validate.ts"],
    ["`validate.ts` checks it", null, "removed validate.ts"],
    ["The input is checked by a function", "src/api", null],
    ["`checkCart` covers it", null, null],
    ["`neverHere` is banned", "src/planned", null],
  ])("%s, in %s: %s", async (text, scope, cause) => {
    const check = staleCheck(changes(BEFORE, KEPT), codeOf(KEPT));
    expect(await check({ text, scope })).toBe(cause);
  });

  test("stands when the repository is too large to be sure", async () => {
    const check = staleCheck(changes(BEFORE, KEPT), codeOf(KEPT, { isCut: true }));
    expect(await check({ text: "`validateInput` covers it", scope: "src/gateway" })).toBeNull();
  });
});
