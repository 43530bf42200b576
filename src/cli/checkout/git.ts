import { spawn } from "node:child_process";
import { statSync } from "node:fs";
import { buffer, text } from "node:stream/consumers";

import { Fault } from "../../platform/fault.ts";

/** git ran, and said no. */
class GitFailure extends Error {}

export interface Git {
  bytes(args: string[], input?: string): Promise<Buffer>;
  line(args: string[]): Promise<string>;
  /** For a question that git answers with "no" by failing. */
  lineIfAny(args: string[]): Promise<string | undefined>;
  /** For output that `-z` separates. */
  fields(args: string[]): Promise<string[]>;
  /** git is stopped when the reader stops. */
  stream(args: string[], input?: string): AsyncGenerator<Uint8Array>;
  /** The same repository, with more variables. */
  with(variables: Record<string, string>): Git;
}

function notStarted(cause: Error): Fault {
  return new Fault("misconfigured", `git could not be run: ${cause.message}`, { cause });
}

export function gitIn(cwd: string, variables: Record<string, string> = {}): Git {
  const env = { ...process.env, LC_ALL: "C", GIT_OPTIONAL_LOCKS: "0", ...variables };

  async function* stream(args: string[], input?: string): AsyncGenerator<Uint8Array> {
    const child = spawn("git", args, { cwd, env });
    const ended = new Promise<Error | number | null>((resolve) => {
      child.on("error", resolve).on("close", resolve);
    });
    const complaint = text(child.stderr).catch(() => "");
    // A git that stops reading early says why through its exit code.
    child.stdin.on("error", () => {}).end(input);
    try {
      yield* child.stdout;
      const outcome = await ended;
      if (outcome instanceof Error) throw notStarted(outcome);
      if (outcome !== 0) throw new GitFailure(`git: ${(await complaint).replace(/^fatal: /, "")}`);
    } finally {
      child.kill();
    }
  }

  const git: Git = {
    stream,
    bytes: (args, input) => buffer(stream(args, input)),
    line: async (args) => (await git.bytes(args)).toString().replace(/\n$/, ""),
    lineIfAny: (args) =>
      git.line(args).catch((error: unknown) => {
        if (error instanceof GitFailure) return undefined;
        throw error;
      }),
    fields: async (args) => (await git.bytes(args)).toString().split("\0").filter(Boolean),
    with: (more) => gitIn(cwd, { ...variables, ...more }),
  };
  return git;
}

async function locate(folder: string, question: string): Promise<string> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new Fault("not_found", `There is no folder ${folder}.`);
  try {
    return await gitIn(folder).line(["rev-parse", question]);
  } catch (error) {
    if (!(error instanceof GitFailure) || !/not a git repo|work tree/.test(error.message))
      throw error;
    throw new Fault("invalid", `${folder} is not in a git repository. Run this in a checkout.`);
  }
}

/** git at the top of the checkout that holds `folder`. */
export async function openCheckout(folder: string): Promise<Git> {
  return gitIn(await locate(folder, "--show-toplevel"));
}

/** git with the objects of the repository at `folder`, which may be bare, and no working files. */
export async function openObjects(folder: string): Promise<Git> {
  const directory = await locate(folder, "--absolute-git-dir");
  return gitIn(directory, { GIT_DIR: directory });
}
