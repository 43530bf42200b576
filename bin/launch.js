// Every npm script starts here, so that a fresh clone needs no set-up step of its own.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { handOver, toolEnvironment } from "./node-runtime.js";

/** @typedef {Record<string, string>} Versions */
/** @typedef {{ version: string, dependencies?: Versions, devDependencies?: Versions }} Manifest */

const root = fileURLToPath(new URL("..", import.meta.url));

/** @type {(folder: string) => Manifest | undefined} */
const manifestIn = (folder) => {
  const path = join(folder, "package.json");
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
};

/** @returns {boolean} */
function dependenciesAreInstalled() {
  const manifest = manifestIn(root);
  return Object.entries({ ...manifest?.dependencies, ...manifest?.devDependencies }).every(
    ([name, version]) => manifestIn(join(root, "node_modules", name))?.version === version,
  );
}

const env = toolEnvironment(root);

if (!dependenciesAreInstalled()) {
  console.error("Installing dependencies…");
  // Standard output is kept for the command itself.
  const { status } = spawnSync("npm", ["ci", "--include=dev", "--loglevel=error"], {
    cwd: root,
    env,
    stdio: ["ignore", process.stderr, "inherit"],
  });
  if (status !== 0) process.exit(status ?? 1);
}

const [command = "node", ...args] = process.argv.slice(2);
handOver(command, args, env);
