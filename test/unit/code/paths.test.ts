import { expect, test } from "vitest";

import { encodePath } from "../../../src/platform/code/paths.ts";

test.each([
  "",
  "/etc/hosts",
  "../x",
  "a/../../x",
  "a/./b",
  "a//b",
  "a/",
  "..\\x",
  "a\nb",
  "\ud83d",
])("%j is not a repository path", (path) => {
  expect(encodePath(path)).toBeNull();
});

test.each(["a?ref=main", "a#b", "%2e%2e/x", "app/(shop)/[id]/é 1.ts", "{owner}", "a..b/.env"])(
  "%j stays inside the path of a URL",
  (path) => {
    const url = new URL(`https://github.example/contents/${encodePath(path)}`);
    expect(decodeURIComponent(url.pathname)).toBe(`/contents/${path}`);
    expect(url.search + url.hash).toBe("");
  },
);
