import { expect, test } from "vitest";

import { githubTree, type ObjectCache } from "../../../src/github/base-tree.ts";
import { readRepositoryFiles } from "../../../src/guidance/repository-files.ts";
import { useRepository } from "../code/stand-in-github.ts";

// Long names make few files pass the 7 MB at which GitHub cuts a listing.
const DEEP = Array(14).fill("d".repeat(240)).join("/");
const filler = Array.from({ length: 2300 }, (_, n) => [`packages/b/${DEEP}/${n}.ts`, ""]);
const { client, repo, sha, requests } = await useRepository({
  ...Object.fromEntries(filler),
  "packages/a/AGENTS.md": "Before the cut.",
  "packages/c/src/.cursor/BUGBOT.md": "After the cut.",
  "packages/c/CLAUDE.md": { symlink: "../../z/main.md" },
  "review.md": "In the root.",
  "z/main.md": "Linked.",
});

test("guidance is found past the cut of a listing, and a later commit reads only what changed", async () => {
  const objects = new Map();
  const cached: ObjectCache = async (id, read) =>
    objects.get(id) ?? objects.set(id, await read()).get(id);
  async function textsAt(commit: string) {
    const read = await readRepositoryFiles(githubTree(client, commit, cached), {
      agentFiles: true,
    });
    expect(read.warnings).toEqual([]);
    return read.files.map(({ passages }) => passages[0]?.text);
  }
  const fileReads = () => requests().filter((line) => !line.includes("/git/trees/")).length;

  expect(await textsAt(sha)).toEqual([
    "In the root.",
    "After the cut.",
    "Before the cut.",
    "Linked.",
  ]);
  expect(requests().length - fileReads()).toBeGreaterThan(1);
  expect(fileReads()).toBe(5);
  expect(await textsAt(await repo.commit({ "review.md": "Edited." }))).toContain("Edited.");
  expect(fileReads()).toBe(6);
}, 30_000);
