import { expect, test } from "vitest";

import { anchorOf } from "../../../src/findings/publish/anchor.ts";
import { changedFile } from "./posts.ts";

const hunk = (start: number) => `@@ -${start},7 +${start},7 @@\n a\n b\n c\n-old\n+new\n d\n e\n f`;
const files = [changedFile("a.ts", `${hunk(10)}\n${hunk(40)}`), changedFile("big.json", null)];

test.each([
  [10, null],
  [16, null],
  [12, 14],
  [40, 46],
])("line %i to %s lies in a hunk", (line, endLine) => {
  expect(anchorOf({ path: "a.ts", line, endLine }, files)).toMatchObject({
    firstLine: line,
    lastLine: endLine ?? line,
  });
});

test.each([
  ["a.ts", 9, null],
  ["a.ts", 17, null],
  ["a.ts", 15, 41],
  ["a.ts", 14, 12],
  ["a.ts", null, null],
  ["big.json", 1, null],
  ["untouched.ts", 12, null],
])("%s line %s to %s has no anchor", (path, line, endLine) => {
  expect(anchorOf({ path, line, endLine }, files)).toBeNull();
});

test.each([
  [13, null, true],
  [13, 14, true],
  [11, 12, true],
  [12, 13, false],
])("a suggestion on %i to %s can be applied: %s", (line, endLine, takesSuggestion) => {
  expect(anchorOf({ path: "a.ts", line, endLine }, files)).toMatchObject({ takesSuggestion });
});
