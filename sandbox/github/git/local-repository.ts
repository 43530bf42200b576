import { existsSync, readFileSync, appendFileSync } from "node:fs";
import { join, resolve } from "node:path";

import { Refusal } from "../refusal.ts";
import { exitOf, GitFailure, outputOf, spawnGit, type Git } from "./run.ts";

async function ask(dir: string, args: string[], problem: string): Promise<string> {
  try {
    return (await outputOf(spawnGit(["-C", dir, ...args]))).toString().trim();
  } catch (error) {
    if (error instanceof GitFailure) throw new Refusal(422, `${problem} ${error.message}`.trim());
    throw error;
  }
}

/** Copies the history behind two refs of a local repository, which is only read. */
export async function copyCommits(
  git: Git,
  source: { dir: string; base: string; head: string },
): Promise<{ base: string; head: string }> {
  const { dir } = source;
  const shallowPath = await ask(
    dir,
    ["rev-parse", "--git-path", "shallow"],
    `Cannot read ${dir} as a git repository.`,
  );
  function commitOf(ref: string): Promise<string> {
    const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`];
    return ask(dir, args, `${dir} has no commit named ${ref}.`);
  }
  const base = await commitOf(source.base);
  const head = await commitOf(source.head);

  const pack = spawnGit(["-C", dir, "pack-objects", "--revs", "--stdout", "--quiet"]);
  const index = git.spawn(["index-pack", "--stdin"]);
  pack.stdin.end(`${base}\n${head}\n`);
  pack.stdout.pipe(index.stdin);
  await Promise.all([exitOf(pack), outputOf(index)]);

  // Without a shallow clone's boundary, git would look for parents that were never copied.
  const shallow = resolve(dir, shallowPath);
  if (existsSync(shallow)) appendFileSync(join(git.dir, "shallow"), readFileSync(shallow));
  return { base, head };
}
