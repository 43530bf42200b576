import { expect, test } from "vitest";

import { overlap, sharedWords } from "../../../src/platform/text/similarity.ts";
import { significantWords } from "../../../src/platform/text/tokenizer.ts";

test.each([
  ["The queries are not being cached", ["queri", "cach"]],
  ["SQL in the DB", ["sql", "db"]],
  ["parseHTTPHeader(max_size, URLs)", ["pars", "http", "header", "max", "size", "url"]],
  ["Утечка памяти", ["утечка", "памяти"]],
  ["内存泄漏", ["内存", "存泄", "泄漏"]],
  ["user为空", ["user", "为空"]],
  ["ＳＱＬ cafe\u0301", ["sql", "café"]],
  [`leak ${"y".repeat(100_000)}`, ["leak"]],
  ["it is a …!", []],
])("finds the significant words of text %#", (text, words) => {
  expect([...significantWords(text)]).toEqual(words);
});

test("overlap divides the shared words by the shorter text's", () => {
  const [a, b] = [significantWords("cached query"), significantWords("the queries leak memory")];
  expect(sharedWords(a, b)).toBe(1);
  expect(overlap(a, b)).toBe(0.5);
  expect(overlap(a, new Set())).toBe(0);
});
