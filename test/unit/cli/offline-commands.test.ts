import { spawnSync } from "node:child_process";

import { expect, test } from "vitest";

const ROW = { repo: "a/b", pr: 1, body: "Rename this", outcome: "dropped" };

function winnow(args: string[], input = "") {
  return spawnSync(process.execPath, ["bin/winnow.js", ...args], { input, encoding: "utf8" });
}

test("replay --json prints totals and every row", () => {
  const rows = [
    { ...ROW, id: "x" },
    { ...ROW, outcome: "edited" },
  ];
  const { stdout, status } = winnow(
    ["replay", "-", "--json"],
    rows.map((row) => JSON.stringify(row)).join("\n"),
  );
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toEqual({
    dropped: { total: 1, hidden: 0 },
    kept: { total: 1, hidden: 0 },
    rows: [
      { id: "x", hidden: false },
      { id: "2", hidden: false },
    ],
  });
});

test("eval prints its four figures", () => {
  const cases = [{ id: 1, expected: { should_fire: true }, predicted: { fired: true } }];
  expect(winnow(["eval", "-"], JSON.stringify({ cases })).stdout).toMatch(
    /Precision: +1.000\nRecall: +1.000\nF1: +1.000\nLine accuracy: n\/a/,
  );
});

test.each([
  [["replay", "-", "--json"], `${JSON.stringify(ROW)}\n{`, /^winnow: Line 2 [^\n]*\n$/],
  [["replay", "no-such-file"], "", /^winnow: Cannot read no-such-file[^\n]*\n$/],
  [["eval", "-"], "", /^winnow: The file is empty[^\n]*\n$/],
])("%j fails in one line", (args, input, message) => {
  const { stdout, stderr, status } = winnow(args, input);
  expect({ stdout, status }).toEqual({ stdout: "", status: 1 });
  expect(stderr).toMatch(message);
});
