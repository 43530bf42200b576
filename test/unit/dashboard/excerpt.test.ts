import { expect, test } from "vitest";

import { excerptOf, parsePatch, quoteAsHunk } from "../../../dashboard/pages/pull/excerpt.ts";
import { highlight } from "../../../dashboard/pages/pull/highlight.ts";

const PATCH = [
  "@@ -1,2 +1,2 @@",
  " a",
  "--- b",
  "+++ c",
  "@@ -20,8 +20,8 @@ function total() {",
  " d",
  " e",
  " f",
  "-g",
  "+const h = 1;",
  " i",
  " j",
  " k",
  " l",
  "\\ No newline at end of file",
].join("\n");

const shown = (
  patch: string | null,
  line: number | null,
  quote: string,
  endLine: number | null = null,
) => excerptOf(parsePatch(patch), { line, endLine, quote })?.changes.map(({ content }) => content);

test.each([PATCH, PATCH.replaceAll("\n", "\r\n")])(
  "a finding shows the lines around it",
  (patch) => {
    expect(shown(patch, 23, "const h = 1;")).toEqual(["e", "f", "g", "const h = 1;", "i", "j"]);
    expect(shown(patch, 26, "k\r\nl", 27)).toEqual(["const h = 1;", "i", "j", "k", "l"]);
  },
);

test("code that looks like a file's header is code", () => {
  expect(shown(PATCH, 2, "++ c")).toEqual(["a", "-- b", "++ c"]);
});

test("a finding is never shown on code that it did not quote", () => {
  expect(shown(PATCH, 23, "g")).toBeUndefined();
  expect(shown(PATCH, 10, "a")).toBeUndefined();
  expect(shown(PATCH, null, "")).toBeUndefined();
  expect(shown(null, 1, "a")).toBeUndefined();
});

test("a quote outside the diff is highlighted at its own line, if its language is known", () => {
  const hunks = [quoteAsHunk({ line: 40, endLine: null, quote: "const x = 1;" })];
  expect(JSON.stringify(highlight("src/Cart.MTS", hunks)?.new[39])).toContain("keyword");
  expect(highlight("LICENSE", hunks)).toBeNull();
  expect(highlight("notes.constructor", hunks)).toBeNull();
});
