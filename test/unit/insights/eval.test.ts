import { expect, test } from "vitest";

import { readCases } from "../../../src/learning/insights/eval-file.ts";
import { scoreCases } from "../../../src/learning/insights/eval-score.ts";

function evalCase(should_fire: boolean, fired: boolean, lines: boolean[] = []) {
  return {
    id: "c",
    source: "outcome",
    expected: { should_fire, line_correct: lines[0] },
    predicted: { fired, line_correct: lines[1] },
  };
}

const cases = [
  evalCase(true, true, [true, true]),
  evalCase(true, true, [false, true]),
  evalCase(false, true),
  evalCase(true, false, [true]),
  evalCase(true, false),
  evalCase(false, false),
];

function read(text: string) {
  return readCases([new TextEncoder().encode(text)]);
}

test("scores precision, recall, F1 and line accuracy", () => {
  const score = { cases: 6, precision: 2 / 3, recall: 0.5, f1: 4 / 7, lineAccuracy: 0.5 };
  expect(scoreCases(cases)).toEqual(score);
});

test("a figure with no cases behind it is null", () => {
  const score = { cases: 1, precision: null, recall: null, f1: null, lineAccuracy: null };
  expect(scoreCases([evalCase(false, false)])).toEqual(score);
});

test.each([
  ["a document", JSON.stringify({ meta: {}, cases })],
  ["an indented document", `\uFEFF${JSON.stringify({ cases }, null, 2).replaceAll("\n", "\r\n")}`],
  ["an array", JSON.stringify(cases, null, 2)],
  ["JSON Lines", `\n${cases.map((item) => JSON.stringify(item)).join("\r\n")}\n`],
])("reads %s", async (_, text) => {
  expect(await read(text)).toEqual(cases);
});

test.each(["", " \n", "[]", '{"cases": []}'])("fails on the empty file %j", async (text) => {
  await expect(read(text)).rejects.toThrow("no cases");
});

test("a bad case names its place", async () => {
  await expect(read(`${JSON.stringify(cases[0])}\n{"id":1}`)).rejects.toThrow("Line 2: expected");
  await expect(read(JSON.stringify([cases[0], { id: 1 }]))).rejects.toThrow("cases.1.expected");
});
