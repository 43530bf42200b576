import { join } from "node:path";

import { expect, test } from "vitest";

import { trialBudget } from "../../../src/cli/trial/budget.ts";
import { callChain } from "../../../src/cli/trial/call-chain.ts";
import { readCaseList } from "../../../src/cli/trial/case-list.ts";
import { selectCases, type SelectOptions } from "../../../src/cli/trial/select.ts";
import { checkout, scratch } from "../../support/command-line.ts";

async function titles(dir: string, options: SelectOptions = {}) {
  const { cases } = await selectCases(undefined, { list: true, checkout: [dir], ...options });
  return cases.map(({ commit, inferred }) => (inferred ? `${commit.title}?` : commit.title));
}

test("merges, reverts and inferred causes are cases, and what they brought is never unblamed", async () => {
  const repo = checkout({ "a.ts": "a\n" });
  repo.git("remote", "add", "origin", "https://github.com/acme/shop.git");
  repo.git("switch", "--quiet", "--create", "side");
  repo.commit({ "b.ts": "b\n" }, "On the side");
  repo.git("switch", "--quiet", "main");
  repo.git("merge", "--quiet", "--no-ff", "side", "--message", "Merge pull request #4 from side");
  repo.commit({ "c.ts": "c\n" }, "Undone");
  repo.git("revert", "--no-edit", "HEAD");
  repo.commit({ "d.ts": "d\n" }, "Quietly wrong (#5)");
  repo.commit({ "b.ts": "B\n" }, "Mend b\n\nBroken by #4, and caused by acme/other#5 and #99.");
  repo.commit({ "d.ts": "D\n" }, "Fix d");
  const blamed = ["Merge pull request #4 from side", "Undone"];

  expect(await titles(repo.dir)).toEqual(blamed);
  expect(await titles(repo.dir, { infer: true })).toEqual(["Quietly wrong (#5)?", ...blamed]);
  expect(await titles(repo.dir, { limit: 1 })).toEqual(blamed.slice(0, 1));
  expect(await titles(repo.dir, { since: Date.parse("2100-01-01") })).toEqual([]);
  expect((await titles(repo.dir, { unblamed: 9 })).slice(2).toSorted()).toEqual([
    "Fix d",
    "Quietly wrong (#5)",
  ]);
});

const CASE = { commit: "1a2b3c4", fix: "4c3b2a1" };
const read = (text: string | Uint8Array) => readCaseList(join(scratch({ c: text }).dir, "c"));

test.each([
  `\uFEFF\r\n${JSON.stringify(CASE)}\r\n\r\n`,
  JSON.stringify([CASE]).replace("1a2b3c4", "1A2B3C4"),
  JSON.stringify({ cases: [CASE] }),
  JSON.stringify({ cases: [CASE] }, null, 2),
  Buffer.from(`\uFEFF${JSON.stringify(CASE)}`, "utf16le"),
])("a list of cases is read however it was saved (%#)", async (text) => {
  expect(await read(text)).toEqual([CASE]);
});

test.each([
  ["", /holds none/],
  [`${JSON.stringify(CASE)}\n{"commit": "--all"}`, /Line 2: .*commit.*must be a commit id/],
  [`${JSON.stringify(CASE)}\n{"commit": "1a`, /Line 2 is not JSON/],
])("the list %j is refused with its cause", async (text, cause) => {
  await expect(read(text)).rejects.toThrow(cause);
});

test("a folder in place of a file is called one", async () => {
  await expect(readCaseList(scratch().dir)).rejects.toThrow(/: it is a folder\./);
});

test("a call waits for the reservations in its way, and is refused only by what was spent", async () => {
  const budget = trialBudget(1, 100_000);
  await budget.reserve(600_000);
  const waiting = budget.reserve(600_000);
  budget.settle(600_000, 200_000);
  await waiting;
  const refused = budget.reserve(600_000);
  budget.settle(600_000, 200_000);
  await expect(refused).rejects.toThrow("could cost $0.60, and --budget leaves $0.50");
});

test("conversations side by side add no calls in a row, however their answers interleave", () => {
  const chain = callChain();
  const request = (block: object): any => ({ messages: [{ role: "user", content: [block] }] });
  const opening = request({ type: "text" });
  const after = (id: string) => request({ type: "tool_result", tool_use_id: id });
  const asking = (id: string): any => ({ content: [{ type: "tool_use", id }] });
  const final: any = { content: [] };

  const [first, second] = [chain.placeOf(opening), chain.placeOf(opening)];
  chain.record(asking("a"), first);
  chain.record(final, chain.placeOf(after("a")));
  chain.record(asking("b"), second);
  chain.record(final, chain.placeOf(after("b")));
  chain.record(final, chain.placeOf(opening));

  expect([chain.calls(), chain.longest()]).toEqual([5, 3]);
});
