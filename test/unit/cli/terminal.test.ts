import { stripVTControlCharacters } from "node:util";

import { expect, test } from "vitest";

import { markdownForTerminal } from "../../../src/cli/terminal-markdown.ts";

test("a posted comment reads as plain text, without its markers and folds", () => {
  const comment = [
    "<!-- marker: a > b -->",
    "**F1** in `a<b>.ts`, snake\\_case",
    "<details><summary>Why</summary>",
    "```suggestion\ni < n\n```",
    "</details>",
  ].join("\n\n");
  expect(stripVTControlCharacters(markdownForTerminal(comment))).toBe(
    "F1 in `a<b>.ts`, snake_case\n\nWhy\n\nSuggested change:\n    i < n",
  );
});

test("control characters never reach the terminal", () => {
  expect(markdownForTerminal("a\u001b[2Jb `c\u0007`\n\n```\nd\u009be\n```")).toBe(
    "a[2Jb `c`\n\n    de",
  );
});
