import { symlinkSync } from "node:fs";
import { join } from "node:path";

import * as fc from "fast-check";
import { expect, test } from "vitest";

import { matchRepositories } from "../../../src/admin/transfer/matching.ts";
import { recordSchema } from "../../../src/admin/transfer/records.ts";
import { batchesOf } from "../../../src/cli/transfer/batches.ts";
import { replaceExport } from "../../../src/cli/transfer/destination.ts";
import { shelve, stepFor } from "../../../src/cli/transfer/layout.ts";
import { checkExport, readRecords } from "../../../src/cli/transfer/read-export.ts";
import { PartName } from "../../../src/contract/export-records.ts";
import { scratch } from "../../support/command-line.ts";

const NOTE = { kind: "patterns", text: { file: "note.md" }, repositoryId: 7 };
const REVISION = {
  document: "team",
  revision: 1,
  author: null,
  message: "",
  savedAt: "2026-01-01T00:00:00.000Z",
  markdown: "# Review",
};
const MANIFEST = {
  format: "winnow-export",
  version: 1,
  exportedAt: "2026-01-02T00:00:00.000Z",
  exportedBy: { id: 1, login: "owner" },
  repositories: [{ id: 7, name: "acme/shop", isPrivate: true }],
  counts: { ...Object.fromEntries(PartName.options.map((part) => [part, 0])), notes: 1 },
};

function exportWith(changes: Record<string, string | Uint8Array> = {}) {
  return scratch({
    ...Object.fromEntries(PartName.options.map((part) => [`${part}.jsonl`, ""])),
    "manifest.json": JSON.stringify(MANIFEST),
    "notes.jsonl": JSON.stringify(NOTE),
    "note.md": "One\nTwo\n",
    ...changes,
  }).dir;
}

const note = (changes: object) => ({
  "notes.jsonl": `\n${JSON.stringify({ ...NOTE, ...changes })}`,
});
const revision = (changes: object) => ({
  "revisions.jsonl": JSON.stringify({ ...REVISION, ...changes }),
});

test.each([
  ["a cut line", { "notes.jsonl": '\n{"kind":' }, "notes.jsonl, line 2 is not JSON"],
  ["a cut file", { "notes.jsonl": "" }, "notes.jsonl has 0 records, but manifest.json counts 1"],
  ["a bad field", note({ kind: "gossip" }), "notes.jsonl, line 2: kind:"],
  [
    "an unknown repository",
    note({ repositoryId: 8 }),
    "line 2: repository 8 is not in the manifest",
  ],
  ["a missing text", note({ text: { file: "gone.md" } }), "line 2: gone.md is missing"],
  ["an emptied text", { "note.md": "" }, "line 1: note.md is empty"],
  ["a path that leaves", note({ text: { file: "../x.md" } }), "../x.md is outside the export"],
  ["a note too long to save", { "note.md": "x".repeat(40_001) }, "a note holds at most"],
  ["another encoding", { "note.md": new Uint8Array([0xe9]) }, "note.md is not UTF-8"],
  [
    "a gap in a history",
    revision({ revision: 2 }),
    "revisions.jsonl, line 1: revision: expected 1",
  ],
  [
    "an oversized skill",
    revision({ markdown: "x".repeat(40_001) }),
    "markdown: a skill holds at most",
  ],
  [
    "a later version",
    { "manifest.json": JSON.stringify({ ...MANIFEST, version: 2 }) },
    "manifest.json: version: this Winnow reads version 1",
  ],
])("%s is refused by its path and line", async (_damage, files, message) => {
  await expect(checkExport(exportWith(files))).rejects.toThrow(message);
});

test("a link out of the export is not followed", async () => {
  const folder = exportWith(note({ text: { file: "link.md" } }));
  symlinkSync(join(scratch({ "other.md": "Other" }).dir, "other.md"), join(folder, "link.md"));
  await expect(checkExport(folder)).rejects.toThrow("link.md is outside the export");
});

test("an export that went through Windows reads the same", async () => {
  const folder = exportWith({
    "manifest.json": `\uFEFF${JSON.stringify(MANIFEST)}\r\n`,
    "notes.jsonl": `\uFEFF${JSON.stringify(NOTE)}\r\n\r\n`,
    "note.md": "\uFEFFOne\r\nTwo\r\n",
  });
  const records = await Array.fromAsync(readRecords(folder, await checkExport(folder), "notes"));
  expect(records).toEqual([{ ...NOTE, text: "One\nTwo" }]);
});

test("whatever a skill and its references are called, each gets a plain path of its own", async () => {
  const name = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom("..", "../../x", "/a", "con", "A", "a", "a\\b"),
  );
  const property = fc.property(fc.uniqueArray(name), (names) => {
    const paths: string[] = [];
    const shelf = { repositories: [], put: (path: string) => paths.push(path) };
    const references = names.map((path) => ({ path, text: "" }));
    const skill = { description: "", folder: "", chars: 0, oversized: [], body: "", references };
    for (const each of names) shelve(shelf, "library", { ...skill, name: each });
    expect(paths.filter((path) => !/^library(?:\/[a-z\d_-]+)+\.md$/.test(path))).toEqual([]);
    expect(new Set(paths).size).toBe(names.length * (names.length + 1));
  });
  await fc.assert(property, { seed: 8 });
  expect(stepFor("con")).toMatch(/^con_/);
});

test("a repository matches by id before name, and no two end up as one", () => {
  const exported = ["a/renamed", "a/taken", "a/Reused", "a/reused", "a/absent"].map(
    (name, index) => ({ id: index + 1, name, isPrivate: true }),
  );
  const known = [
    { id: 1, lowerName: "a/taken", removedAt: null },
    { id: 40, lowerName: "a/reused", removedAt: null },
    { id: 50, lowerName: "a/absent", removedAt: 1 },
  ];
  expect(Object.fromEntries(matchRepositories(exported, known))).toEqual({
    1: 1,
    2: 2,
    3: 3,
    4: 40,
    5: 5,
  });
});

test("a batch ends at its count or its size, whichever comes first", async () => {
  const rows = ReadableStream.from(
    [1, 1, 1, 600_000, 600_000, 1_500_000].map((size) => "x".repeat(size)),
  );
  const batches = await Array.fromAsync(batchesOf(rows, 3));
  expect(batches.map(({ length }) => length)).toEqual([3, 1, 1, 1]);
});

test("an export to a file is refused by name", async () => {
  const write = () => Promise.reject(new Error("Nothing may be written."));
  await expect(replaceExport("package.json", write)).rejects.toThrow("package.json is a file");
});

test("edited records are stored as saving them would", () => {
  const parse = (part: PartName, record: object) => recordSchema(part, new Map()).parse(record);
  const rule = {
    id: "r",
    name: " A ",
    text: "B\r\n",
    enabled: true,
    repositoryId: null,
    position: 0,
  };
  expect(parse("rules", rule)).toMatchObject({ name: "A", text: "B" });
  expect(() => parse("rules", { ...rule, text: " " })).toThrow("a rule needs some text");
  const skill = { name: "a", description: "b", folder: "a", oversized: [], references: [] };
  expect(parse("library", { ...skill, body: "c\n", chars: 1 })).toMatchObject({
    body: "c",
    chars: "### Skill: a\n\nb\n\nc".length,
  });
});
