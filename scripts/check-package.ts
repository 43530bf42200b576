// Installs the package as a stranger would, from a tarball and from git, and uses it.
// The commands run on Node 20, the oldest that `engines` allows.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";

import { startModel } from "../sandbox/model/server.ts";
import { packageRoot } from "../src/cli/package-root.ts";

const TIMEOUT_MS = 15 * 60_000;
/** What npm tells a script about this checkout, and what would reach a real model or install. */
const NOT_INHERITED = /^(?:npm_(?!config_)|npm_config_local_prefix$|INIT_CWD$|ANTHROPIC_|WINNOW_)/;

const root = packageRoot();
const scratch = mkdtempSync(join(tmpdir(), "winnow-package-"));
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name)),
);

async function run(cwd: string, command: string[], variables = {}): Promise<string> {
  const [file = "", ...args] = command;
  const options = { cwd, env: { ...env, ...variables }, timeout: TIMEOUT_MS };
  return (await promisify(execFile)(file, args, options)).stdout.trim();
}

async function step(name: string, work: () => Promise<unknown>): Promise<void> {
  const startedAt = performance.now();
  await work();
  console.log(`ok  ${name} (${((performance.now() - startedAt) / 1000).toFixed(1)} s)`);
}

/** The Node that started npm, if it is 20, or else one from the npm package `node`. */
async function useNode20(): Promise<void> {
  let node = process.env.npm_node_execpath ?? process.execPath;
  if (!(await run(root, [node, "--version"])).startsWith("v20.")) {
    await run(scratch, ["npm", "install", "--prefix", join(scratch, "node"), "node@20"]);
    node = join(scratch, "node/node_modules/node/bin/node");
  }
  // The checkout's own tools must not stand in for any that the package lacks.
  const folders = (env.PATH ?? "").split(delimiter).filter((folder) => !folder.endsWith(".bin"));
  env.PATH = [dirname(node), ...folders].join(delimiter);
  assert.match(await run(scratch, ["node", "--version"]), /^v20\./);
}

/** Makes `gitDir` a new repository whose one commit holds the files of `folder`. */
async function commitAll(folder: string, gitDir: string): Promise<void> {
  const identity = ["-c", "user.name=check", "-c", "user.email=check@example.invalid"];
  const git = ["git", ...identity, `--git-dir=${gitDir}`, `--work-tree=${folder}`];
  await run(folder, [...git, "init", "--initial-branch=main"]);
  await run(folder, [...git, "add", "--all"]);
  await run(folder, [...git, "commit", "--quiet", "--no-gpg-sign", "--message=Start"]);
}

async function checkReview(folder: string): Promise<void> {
  writeFileSync(join(folder, ".gitignore"), "node_modules\n");
  await commitAll(folder, join(folder, ".git"));
  writeFileSync(join(folder, "run.js"), "export const run = (text) => eval(text);\n");
  const model = await startModel({});
  try {
    const variables = { ANTHROPIC_API_KEY: model.apiKey, ANTHROPIC_BASE_URL: model.url };
    const review = await run(
      folder,
      ["npx", "--no", "winnow", "review", "--no-install"],
      variables,
    );
    assert.match(review, /F1 .*`run\.js:1`/);
  } finally {
    await model.close();
  }
}

async function checkDeploy(folder: string): Promise<void> {
  const installed = join(folder, "node_modules/winnow-review");
  const outdir = join(folder, "node_modules/.deployed");
  const wrangler = join(folder, "node_modules/wrangler/bin/wrangler.js");
  await run(installed, [process.execPath, wrangler, "deploy", "--dry-run", "--outdir", outdir]);
  assert.ok(existsSync(join(outdir, "worker.js")));
  for (const assets of ["dashboard/dist", "dist/sandbox/assets"]) {
    assert.ok(existsSync(join(installed, assets, "index.html")), `${assets} holds no dashboard`);
  }
  assert.deepEqual(
    readdirSync(join(installed, "migrations")),
    readdirSync(join(root, "migrations")),
  );
}

async function checkInstall(name: string, source: string): Promise<void> {
  const folder = join(scratch, name);
  mkdirSync(folder);
  const flags = ["--prefix", folder, "--prefer-offline", "--no-audit", "--no-fund"];
  await step(`${name}: install`, () => run(folder, ["npm", "install", ...flags, source]));
  await step(`${name}: winnow demo --once`, async () => {
    assert.match(await run(folder, ["npx", "--no", "winnow", "demo", "--once"]), /Winnow review/);
  });
  await step(`${name}: winnow review`, () => checkReview(folder));
  await step(`${name}: wrangler deploy --dry-run`, () => checkDeploy(folder));
}

try {
  await step("Node 20", useNode20);
  await step("npm pack", () => run(root, ["npm", "pack", "--pack-destination", scratch]));
  const [tarball = ""] = readdirSync(scratch).filter((name) => name.endsWith(".tgz"));
  await checkInstall("tarball", join(scratch, tarball));
  // The working files, so that both installs check the same code, committed or not.
  const source = join(scratch, "source.git");
  await commitAll(root, source);
  await checkInstall("git", `git+${pathToFileURL(source).href}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
