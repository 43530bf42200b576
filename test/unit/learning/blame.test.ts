import { expect, test } from "vitest";

import { readBlame } from "../../../src/learning/misses/blame.ts";

const named = (message: string) =>
  readBlame(message).map((blame) => (blame.kind === "pull" ? blame.number : blame.id));

test.each([
  ['Guard the total\n\nFixes: 1a2b3c4d ("Mend a regression from #3")', ["1a2b3c4d"]],
  ["Fixes ABC123", ["abc123"]],
  ["Round once (#40)\r\n\r\nA regression from #12.", [12]],
  ["Fix the total\n\nThe fault was introduced\nin commit `1a2b3c4`.", ["1a2b3c4"]],
  ["Round once\n\nIntroduced in PR 12", [12]],
  ["Caused by #7, #8 and 1a2b3c4", [7, 8, "1a2b3c4"]],
  ["Regressed-by: https://github.com/acme/shop/commit/1a2b3c4", ["1a2b3c4"]],
  ['Commit 1a2b3c4 ("Round early") broke refunds', ["1a2b3c4"]],
  ["#12 accidentally introduced a subtle bug", [12]],
  ["Regression from [#12](https://github.com/acme/shop/pull/12).", [12]],
  ["Caused by [the rounding](https://github.com/acme/shop/commit/1a2b3c4)", ["1a2b3c4"]],
  ["- [x] This fixes a regression from #12", [12]],
  ["Squashed:\n\n    Guard the total\n\n    Fixes: 1a2b3c4", ["1a2b3c4"]],
  ["Broken since #12. It is a regression of #12.", [12]],
])("%j blames %j", (message, expected) => {
  expect(named(message)).toEqual(expected);
});

test.each([
  "Fixes #12",
  "Fix the bug in #12, closes #13",
  "Follow-up to #12, see 1a2b3c4",
  "Use the helper introduced in 1a2b3c4",
  "Fixes facade layout",
  "<!-- e.g. regression from #12 -->\r\nAdds a feature",
  "- [ ] This fixes a regression from #12",
  "Bump a\n\n<details>\n<blockquote>\n<li>Fix regression introduced in #12</li>\n</details>",
  "Bump a\n\n> Fix a regression from #12",
  "It was broken but fixed in 1a2b3c4",
  "This is not a regression from #12",
  'Revert "Revert "Round early (#12)""\n\nThis reverts commit 1a2b3c4.',
  'Reapply "Round early"\n\nThis reverts commit 1a2b3c4.',
])("%j blames nothing", (message) => {
  expect(named(message)).toEqual([]);
});

test("a revert names its commit and its pull request, and not what their title blamed", () => {
  const message = 'Revert "Mend a regression from #3 (#12)" (#14)\n\nThis reverts commit 1a2b3c4.';
  expect(readBlame(message)).toMatchObject([
    { id: "1a2b3c4", isRevert: true, evidence: "reverts commit 1a2b3c4" },
    { number: 12, isRevert: true },
  ]);
});

test.each(["Reverts Acme/Shop#12", "Regression from https://github.com/acme/shop/pull/12"])(
  "%j keeps the repository that it names",
  (message) => {
    expect(readBlame(message)).toMatchObject([{ number: 12, repo: "acme/shop" }]);
  },
);
