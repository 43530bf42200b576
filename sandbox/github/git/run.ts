import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";

const CACHED_ANSWERS = 500;
const CACHED_BYTES = 2_000_000;

/** A bare repository. Forks share their parent's objects, as they do on GitHub. */
export interface Git {
  dir: string;
  spawn(args: string[]): ChildProcessWithoutNullStreams;
  run(args: string[], input?: Uint8Array | string): Promise<Buffer>;
  /** For commands that name only object ids, whose answer cannot change. */
  read<Value>(args: string[], parse: (output: Buffer) => Value): Promise<Value>;
}

export class GitFailure extends Error {}

/** Nothing of the user's configuration, attributes, hooks or `GIT_*` variables applies. */
export function spawnGit(
  args: string[],
  variables: Record<string, string> = {},
): ChildProcessWithoutNullStreams {
  const child = spawn("git", args, {
    env: {
      PATH: process.env.PATH,
      LC_ALL: "C",
      TZ: "UTC",
      GIT_CONFIG_GLOBAL: devNull,
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_ATTR_NOSYSTEM: "1",
      GIT_LITERAL_PATHSPECS: "1",
      GIT_NO_LAZY_FETCH: "1",
      ...variables,
    },
  });
  // A git that stops reading early says why through its exit code.
  child.stdin.on("error", () => {});
  return child;
}

export function exitOf(child: ChildProcessWithoutNullStreams): Promise<void> {
  const complaints: Buffer[] = [];
  child.stderr.on("data", (chunk: Buffer) => complaints.push(chunk));
  return new Promise((resolve, reject) => {
    child.on("error", reject);
    child.on("close", (code) => {
      if (code === 0) resolve();
      else reject(new GitFailure(Buffer.concat(complaints).toString().trim()));
    });
  });
}

export async function outputOf(child: ChildProcessWithoutNullStreams): Promise<Buffer> {
  const chunks: Buffer[] = [];
  child.stdout.on("data", (chunk: Buffer) => chunks.push(chunk));
  await exitOf(child);
  return Buffer.concat(chunks);
}

export function openGit(dir: string): Git {
  mkdirSync(join(dir, "objects"), { recursive: true });
  mkdirSync(join(dir, "refs"), { recursive: true });
  writeFileSync(join(dir, "HEAD"), "ref: refs/heads/main\n");
  writeFileSync(
    join(dir, "config"),
    "[core]\nbare = true\nquotePath = false\n[fastimport]\nunpackLimit = 0\n",
  );
  const answers = new Map<string, Promise<unknown>>();

  const git: Git = {
    dir,
    spawn: (args) => spawnGit(args, { GIT_DIR: dir }),
    run(args, input) {
      const child = git.spawn(args);
      child.stdin.end(input);
      return outputOf(child);
    },
    read<Value>(args: string[], parse: (output: Buffer) => Value): Promise<Value> {
      const key = args.join("\0");
      // Each command has one parser, so its key decides the type.
      const known = answers.get(key) as Promise<Value> | undefined;
      const answer =
        known ??
        git.run(args).then(
          (output) => {
            if (output.length > CACHED_BYTES) answers.delete(key);
            return parse(output);
          },
          (error: unknown) => {
            answers.delete(key);
            throw error;
          },
        );
      answers.delete(key);
      answers.set(key, answer);
      const [oldest] = answers.keys();
      if (answers.size > CACHED_ANSWERS && oldest) answers.delete(oldest);
      return answer;
    },
  };
  return git;
}

/** For questions that git answers with "no" by failing. */
export async function unlessMissing<Value>(answer: Promise<Value>): Promise<Value | undefined> {
  try {
    return await answer;
  } catch (error) {
    if (error instanceof GitFailure) return undefined;
    throw error;
  }
}
