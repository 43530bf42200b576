import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { text } from "node:stream/consumers";

import { onTestFinished } from "vitest";

import { serveOnLoopback } from "../../sandbox/loopback.ts";

type Files = Record<string, string | Uint8Array>;

const WINNOW = resolve("bin/winnow.js");
const GIT_ENV = { GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };

/** A folder that lasts for one test. */
export function scratch(files: Files = {}) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "winnow-test-")));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  function write(more: Files) {
    for (const [path, content] of Object.entries(more)) {
      mkdirSync(dirname(join(dir, path)), { recursive: true });
      writeFileSync(join(dir, path), content);
    }
  }
  write(files);
  return { dir, write };
}

/** A git repository with `files` committed to `main`. */
export function checkout(files: Files) {
  const { dir, write } = scratch();
  function git(...args: string[]) {
    const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
    const env = { PATH: process.env.PATH, ...GIT_ENV };
    return execFileSync("git", [...identity, ...args], { cwd: dir, env, encoding: "utf8" }).trim();
  }
  function commit(more: Files, message = "Change") {
    write(more);
    git("add", "--all");
    git("commit", "--quiet", "--message", message);
  }
  git("init", "--quiet", "--initial-branch=main");
  commit(files, "Start");
  return { dir, write, git, commit };
}

/** Runs the command with a home of its own, and with no variable but those given. */
export async function winnow(
  args: string[],
  options: {
    cwd?: string;
    env?: Record<string, string | undefined>;
    input?: string;
    bin?: string;
  } = {},
) {
  const home = scratch().dir;
  const { PATH, NODE_COMPILE_CACHE } = process.env;
  const env = { PATH, NODE_COMPILE_CACHE, HOME: home, ...GIT_ENV, ...options.env };
  const child = spawn(process.execPath, [options.bin ?? WINNOW, ...args], {
    cwd: options.cwd ?? home,
    env,
  });
  child.stdin.end(options.input);
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { stdout, stderr, status };
}

/** The address of a loopback server that has just been stopped. */
export async function closedUrl() {
  const server = await serveOnLoopback(() => new Response(), 0);
  await server.close();
  return server.url;
}
