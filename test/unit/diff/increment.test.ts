import { expect, test } from "vitest";

import { fingerprintOf } from "../../../src/findings/identity.ts";
import type { ChangedFile } from "../../../src/platform/diff/changed-file.ts";
import { formatHunks, parseHunks } from "../../../src/platform/diff/hunks.ts";
import { digestPatches, incrementSince } from "../../../src/platform/diff/increment.ts";

function file(patch: string | null, changes: Partial<ChangedFile> = {}): ChangedFile {
  return {
    path: "a.ts",
    previousPath: null,
    status: "modified",
    additions: 1,
    deletions: 0,
    blobSha: "1",
    patch,
    ...changes,
  };
}

const since = (before: ChangedFile, after: ChangedFile) =>
  incrementSince(digestPatches([before]), [after]).files;

const GUARD = "@@ -1,3 +1,4 @@\n open\n+guard\n read\n write";
const LOG = "@@ -20,2 +21,3 @@\n x\n+log\n y";

test("a CRLF patch reads like an LF one", () => {
  const crlf = "@@ -1,2 +1,2 @@\r\n a\r\n-b\r\n+c\r\n";
  expect(parseHunks(crlf)[0]!.lines.at(-1)).toEqual({ kind: "added", text: "c", line: 2 });
  expect(since(file(crlf.replaceAll("\r", "")), file(crlf))).toEqual([]);
  expect(fingerprintOf({ path: "a", quote: "a\r\nc" })).toBe(
    fingerprintOf({ path: "a", quote: "a\nc" }),
  );
});

test.each([GUARD, "@@ -0,0 +1,1 @@\n+new", "@@ -1,1 +0,0 @@\n-old"])(
  "%j survives a round trip",
  (patch) => {
    expect(formatHunks(parseHunks(patch))).toBe(patch);
  },
);

test("shifted lines and changed outer context are nothing new", () => {
  expect(since(file(GUARD), file("@@ -11,3 +11,4 @@\n open\n+guard\n read\n flush"))).toEqual([]);
});

test("only the hunk with a new edit is read", () => {
  expect(since(file(GUARD), file(`${GUARD}\n${LOG}`))).toMatchObject([
    { patch: LOG, additions: 1 },
  ]);
});

test("an added line that moved is new", () => {
  expect(since(file(GUARD), file("@@ -1,3 +1,4 @@\n open\n read\n+guard\n write"))).toHaveLength(1);
});

test("an edit that was taken back has the file read again", () => {
  expect(since(file(`${GUARD}\n${LOG}`), file(LOG))).toMatchObject([{ patch: LOG }]);
});

test("a file with no patch is compared by its blob", () => {
  expect(since(file(null), file(null))).toEqual([]);
  expect(since(file(null), file(null, { blobSha: "2" }))).toHaveLength(1);
});

test.each(["constructor", "__proto__"])("a file may be called %s", (path) => {
  const named = file(GUARD, { path });
  expect(incrementSince({}, [named]).files).toHaveLength(1);
  expect(incrementSince(JSON.parse(JSON.stringify(digestPatches([named]))), [named]).files).toEqual(
    [],
  );
});

test("the same edit is new when the file is moved from another place", () => {
  const from = (previousPath: string) => file(GUARD, { status: "renamed", previousPath });
  expect(since(from("old.ts"), from("old.ts"))).toEqual([]);
  expect(since(from("old.ts"), from("vendor/old.ts"))).toHaveLength(1);
});
