import { readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";

import { expect, onTestFinished, test, vi } from "vitest";

import { openCheckout } from "../../../src/cli/checkout/git.ts";
import { readLocalChange } from "../../../src/cli/checkout/local-change.ts";
import { defaultBase, remoteNames } from "../../../src/cli/checkout/refs.ts";
import { checkout, scratch } from "../../support/command-line.ts";

async function changeIn(dir: string, refs: { base?: string; head?: string } = {}) {
  vi.stubEnv("TMPDIR", scratch().dir);
  onTestFinished(() => void vi.unstubAllEnvs());
  return readLocalChange(await openCheckout(dir), refs);
}

test("a change is all that the branch did since it forked, committed or not", async () => {
  const old = "a line\n".repeat(20);
  const repo = checkout({ "src/edited.ts": "a\r\nb\r\n", "gone.ts": "x\n", "old.ts": old });
  repo.git("switch", "--quiet", "--create", "topic");
  repo.commit({ "committed.ts": "1\n" }, "Add a cart\n\nIt holds items.");
  repo.git("switch", "--quiet", "main");
  repo.commit({ "theirs.ts": "2\n" });
  repo.git("switch", "--quiet", "topic");
  repo.git("mv", "old.ts", "new.ts");
  rmSync(join(repo.dir, "gone.ts"));
  repo.write({ "src/edited.ts": "a\r\nc\r\n", 'né "x".ts': "3\n", "a.bin": Uint8Array.of(255, 0) });
  const state = () => [
    readFileSync(join(repo.dir, ".git/index")),
    readdirSync(join(repo.dir, ".git"), { recursive: true }),
  ];
  const before = state();

  const { change, commits, baseTree, headCode } = await changeIn(join(repo.dir, "src"));

  expect(change.files.map(({ path, status, additions }) => [path, status, additions])).toEqual([
    ["a.bin", "added", 0],
    ["committed.ts", "added", 1],
    ["gone.ts", "removed", 0],
    ["new.ts", "renamed", 0],
    ['né "x".ts', "added", 1],
    ["src/edited.ts", "modified", 1],
  ]);
  expect({ ...change, commits }).toMatchObject({
    title: "Add a cart",
    baseRef: "main",
    commits: 1,
  });
  expect(state()).toEqual(before);
  repo.write({ "src/edited.ts": "edited during the review\n" });
  expect(await headCode.readFile("src/edited.ts")).toEqual({ kind: "text", text: "a\nc\n" });
  expect(await headCode.readFile("a.bin")).toEqual({ kind: "binary" });
  const theirs = (await baseTree.list()).files.find(({ path }) => path === "theirs.ts");
  expect(await baseTree.read(theirs!)).toEqual({ kind: "text", text: "2\n" });

  const committed = await changeIn(repo.dir, { head: "topic" });
  expect(committed.change.files.map(({ path }) => path)).toEqual(["committed.ts"]);
});

test("nothing ignored, linked from outside or named like a credential can be read", async () => {
  const outside = scratch({ "notes.txt": "PRIVATE outside\n" });
  const repo = checkout({ ".gitignore": "local.json\n", "real.ts": "the real text\n" });
  repo.write({
    "local.json": "PRIVATE ignored\n",
    "api/.env": "PRIVATE env\n",
    ".env.example": "",
  });
  repo.git("init", "--quiet", "nested");
  repo.write({ "nested/own.ts": "PRIVATE nested\n" });
  symlinkSync(join(outside.dir, "notes.txt"), join(repo.dir, "file-link"));
  symlinkSync(outside.dir, join(repo.dir, "folder-link"));
  symlinkSync("local.json", join(repo.dir, "ignored-link"));
  symlinkSync("real.ts", join(repo.dir, "inner-link"));

  const { change, headCode, withheld } = await changeIn(repo.dir);

  const { paths } = await headCode.listFiles();
  const tried = ["local.json", "api/.env", "folder-link/notes.txt", "nested/own.ts", ".git/config"];
  for (const path of [...tried, join(outside.dir, "notes.txt"), "../notes.txt"]) {
    expect(await headCode.readFile(path), path).toEqual({ kind: "missing" });
  }
  const everything = [change, await Promise.all(paths.map((path) => headCode.readFile(path)))];
  expect(JSON.stringify(everything)).not.toContain("PRIVATE");
  expect((await headCode.search({ text: "private " })).matches).toEqual([]);
  expect(await headCode.readFile("inner-link")).toEqual({ kind: "text", text: "the real text\n" });
  expect(withheld).toEqual(["api/.env"]);
  expect(paths).toContain(".env.example");
});

test("a search finds literal text in any case, in tracked and untracked files", async () => {
  const repo = checkout({
    "a/one.ts": "x\nTotal(é)\n",
    "empty.ts": "",
    "big.txt": "total(é)".repeat(2e5),
  });
  repo.write({ "b/two.ts": "total(É)", "b/many.ts": "hit\n".repeat(60) });
  const { headCode } = await changeIn(repo.dir);

  expect((await headCode.search({ text: "TOTAL(é" })).matches).toEqual([
    { path: "a/one.ts", line: 2, text: "Total(é)" },
    { path: "b/two.ts", line: 1, text: "total(É)" },
  ]);
  expect((await headCode.search({ text: "total", pathPrefix: "b/" })).matches).toHaveLength(1);
  expect((await headCode.search({ text: "hit" })).stoppedAt).toBe("match_limit");
  expect(await headCode.readFile("big.txt")).toEqual({ kind: "too_large" });
});

test("the default base is the remote's default branch, then a local trunk, then HEAD", async () => {
  const repo = checkout({ "a.ts": "1\n" });
  const git = await openCheckout(repo.dir);
  const baseName = async () => (await defaultBase(git)).name;
  expect(await baseName()).toBe("main");
  repo.git("branch", "--move", "work");
  expect(await baseName()).toBe("HEAD");
  repo.git("update-ref", "refs/remotes/origin/main", "HEAD");
  expect(await baseName()).toBe("origin/main");
  repo.git("update-ref", "refs/remotes/origin/next", "HEAD");
  repo.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/next");
  expect(await baseName()).toBe("origin/next");

  repo.git("remote", "add", "origin", "git@git.example.invalid:me/shop.js.git");
  repo.git("remote", "add", "upstream", "https://git.example.invalid/acme/shop.js/");
  expect(await remoteNames(git)).toEqual(["acme/shop.js", "me/shop.js"]);
});
