import { expect, test } from "vitest";

import type { HistoryRow } from "../../../src/contract/history.ts";
import { readHistory, replay } from "../../../src/learning/replay/replay.ts";
import { changeOfMind } from "../../support/change-of-mind.ts";
import { seededRandom, simulatedHistory } from "../../support/simulated-team.ts";

const consistent = [...simulatedHistory(600, (topic) => topic === "style")];
const ROW = '{"repo":"a/b","pr":1,"body":"naïve","outcome":"kept"}';

async function choices(rows: HistoryRow[]) {
  const hidden: boolean[] = [];
  await replay(rows, (row) => hidden.push(row.hidden));
  return hidden;
}

function read(text: string) {
  return Array.fromAsync(readHistory([new TextEncoder().encode(text)]));
}

test("removes most of what a consistent team drops", async () => {
  const { dropped, kept } = await replay(consistent);
  expect(dropped.total + kept.total).toBe(600);
  expect(dropped.hidden / dropped.total).toBeGreaterThan(0.6);
  expect(kept.hidden / kept.total).toBeLessThan(0.05);
});

test("a one-sided start does not spoil the record", async () => {
  const start = [...simulatedHistory(80, (_, index) => index < 40, 2)].map((row, index) => ({
    ...row,
    batch: index < 40 ? "all dropped" : "all kept",
  }));
  const { dropped } = await replay([...start, ...consistent]);
  expect(dropped.hidden / dropped.total).toBeGreaterThan(0.3);
});

test("learns a taste that only the category shows", async () => {
  const rows = [...simulatedHistory(800, (_, index) => index % 3 === 0)].map((row) => ({
    ...row,
    category: row.outcome === "dropped" ? ("docs" as const) : ("correctness" as const),
  }));
  const { dropped, kept } = await replay(rows);
  expect(dropped.hidden / dropped.total).toBeGreaterThan(0.5);
  expect(kept.hidden / kept.total).toBeLessThan(0.05);
});

test.each([0.2, 0.5, 0.6, 0.7, 0.9])(
  "does no harm when %d are dropped at random",
  async (share) => {
    const random = seededRandom(7);
    const { dropped, kept } = await replay(simulatedHistory(1000, () => random() < share));
    expect(kept.hidden).toBeLessThanOrEqual(Math.max(kept.total / 100, dropped.hidden / 3));
  },
);

test("the outcomes of hidden rows change no choice", async () => {
  const hidden = await choices(consistent);
  const flipped = consistent.map((row, index) =>
    hidden[index] ? { ...row, outcome: row.outcome === "kept" ? "dropped" : "kept" } : row,
  ) as HistoryRow[];
  expect(hidden).toContain(true);
  expect(await choices(flipped)).toEqual(hidden);
});

test("a batch learns nothing from itself", async () => {
  const oneBatch = consistent.slice(0, 400).map((row) => ({ ...row, batch: "one" }));
  expect(await choices(oneBatch)).not.toContain(true);
});

test("edited counts as kept", async () => {
  const totals = await replay(await read(ROW.replace("kept", "edited")));
  expect(totals.kept.total).toBe(1);
});

test("backs off when the team starts keeping what it dropped", async () => {
  const { hiddenBefore, lostAfter, backedOffAfter } = await changeOfMind(1000, 1);
  expect(hiddenBefore).toBeGreaterThan(250);
  expect(lostAfter).toBeLessThan(60);
  expect(backedOffAfter).toBeLessThan(150);
});

test("reads a file as people save it, in chunks of any size", async () => {
  const saved = `\uFEFF${ROW.replace("kept", "Kept")}\r\n\r\n \r\n${ROW.replace("1", '"1","severity":"MEDIUM","path":null')}`;
  const bytes = Array.from(new TextEncoder().encode(saved), (byte) => Uint8Array.of(byte));
  const row = { repo: "a/b", pr: 1, body: "naïve", outcome: "kept", severity: "medium" };
  expect(await Array.fromAsync(readHistory(bytes))).toEqual([row, row]);
});

test.each([
  '"2026-01-02T03:00:00+03:00"',
  '"2026-01-02T00:00:00"',
  '"2026-01-02"',
  '"2026-01-02 01:00:00+0100"',
  1767312000,
  1767312000000,
])("reads the time %s", async (time) => {
  const [row] = await read(ROW.replace("{", `{"time":${time},`));
  expect(row?.time).toBe("2026-01-02T00:00:00.000Z");
});

test.each([
  ["{oops", /^Line 3 is not JSON/],
  ["[]", /^Line 3: .*expected object/],
  [ROW.replace("kept", "maybe"), /^Line 3: outcome/],
  [ROW.replace('"body"', '"text"'), /^Line 3: body/],
  [ROW.replace("{", '{"severity":"huge",'), /^Line 3: severity/],
  [ROW.replace("{", '{"time":"01/02/2026",'), /^Line 3: time/],
])("a bad row names its line: %s", async (row, message) => {
  await expect(read(`${ROW}\n\n${row}\n${ROW}`)).rejects.toThrow(message);
});

test("an endless line is refused at the limit", async () => {
  function* endless() {
    for (;;) yield new Uint8Array(65_536).fill(97);
  }
  await expect(Array.fromAsync(readHistory(endless()))).rejects.toThrow(/Line 1 .* 1,000,000/);
});

test.each([
  ["latin1", "\n", "Line 2"],
  ["utf16le", "\uFEFF", "Line 1"],
] as const)("a history saved as %s is refused, not garbled", async (encoding, start, line) => {
  const row = JSON.stringify({ repo: "a/b", pr: 1, body: "Café", outcome: "kept" });
  const rows = readHistory([Buffer.from(`${start}${row}\n`, encoding)]);
  await expect(Array.fromAsync(rows)).rejects.toThrow(`${line} is not UTF-8`);
});
