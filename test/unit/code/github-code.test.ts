import { expect, test } from "vitest";

import { githubCode } from "../../../src/github/code-source.ts";
import { MAX_FILE_BYTES } from "../../../src/platform/code/source.ts";
import { useRepository } from "./stand-in-github.ts";

const ODD_PATH = "app/(shop)/[id]/é 100%25 #1?ref=x.ts";
const files = {
  "big.txt": "x".repeat(MAX_FILE_BYTES + 1),
  "data.json": '{ "a": 1 }',
  "empty.txt": "",
  "new.webp": new Uint8Array([0xff, 0xfe, 0]),
  "src/a.ts": "\uFEFFone\r\ntwo\r\n",
  [ODD_PATH]: "odd",
};
const { github, client, repo, sha, requests } = await useRepository(files);
await repo.commit({ "src/a.ts": "a later commit" });

test.each([
  ["src/a.ts", { kind: "text", text: "one\ntwo\n" }],
  ["data.json", { kind: "text", text: '{ "a": 1 }' }],
  ["empty.txt", { kind: "text", text: "" }],
  [ODD_PATH, { kind: "text", text: "odd" }],
  ["new.webp", { kind: "binary" }],
  ["big.txt", { kind: "too_large" }],
  ["gone.ts", { kind: "missing" }],
  ["src", { kind: "missing" }],
])("reads %s at the commit, with one request however often it is asked", async (path, content) => {
  const code = githubCode(client, sha);
  expect([await code.readFile(path), await code.readFile(path)]).toEqual([content, content]);
  expect(requests()).toHaveLength(1);
});

test("a path that leaves the repository is missing, and is never requested", async () => {
  expect(await githubCode(client, sha).readFile("../../x/contents/a")).toEqual({ kind: "missing" });
  expect(requests()).toEqual([]);
});

test("a failure at GitHub is a fault, and is not remembered as a missing file", async () => {
  const code = githubCode(client, sha);
  github.faults.add({ path: "/contents/", status: 502, times: 1 });
  await expect(code.readFile("src/a.ts")).rejects.toMatchObject({ retryable: true });
  expect(await code.readFile("src/a.ts")).toMatchObject({ kind: "text" });
});

test("lists files and no folders", async () => {
  const { paths, truncated } = await githubCode(client, sha).listFiles();
  expect([paths.toSorted(), truncated]).toEqual([Object.keys(files).toSorted(), false]);
});

test("searches the commit's tarball, downloading it once", async () => {
  const code = githubCode(client, sha);
  expect((await code.search({ text: "two" })).matches).toEqual([
    { path: "src/a.ts", line: 2, text: "two" },
  ]);
  expect((await code.search({ text: "odd" })).matches).toMatchObject([{ path: ODD_PATH }]);
  expect(requests()).toEqual(["GET /tarball/N"]);
});
