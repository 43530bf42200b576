import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { toolEnvironment } from "./node-runtime.js";

/** @typedef {Record<string, string>} Versions */
/** @typedef {{ version: string, dependencies?: Versions, devDependencies?: Versions }} Manifest */

export const root = fileURLToPath(new URL("..", import.meta.url));

/** False in an installed package: npm never packs the lock file. */
export const isCheckout = existsSync(join(root, "package-lock.json"));

/** The GitHub Action only reviews, which takes no development tool and no install script. */
const omitsDev = Boolean(process.env.WINNOW_OMIT_DEV);

/** @type {(folder: string) => Manifest | undefined} */
const manifestIn = (folder) => {
  const path = join(folder, "package.json");
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
};

/** @returns {boolean} */
function dependenciesAreInstalled() {
  const manifest = manifestIn(root);
  const needed = { ...manifest?.dependencies, ...(omitsDev ? {} : manifest?.devDependencies) };
  return Object.entries(needed).every(
    ([name, version]) => manifestIn(join(root, "node_modules", name))?.version === version,
  );
}

/** @returns {void} */
export function installMissingDependencies() {
  if (dependenciesAreInstalled()) return;
  console.error("Installing dependencies…");
  // The npm that called us may have passed on `--global` or `--dry-run` in the environment.
  const scope = omitsDev ? ["--omit=dev", "--ignore-scripts", "--no-audit"] : ["--include=dev"];
  const flags = [...scope, "--global=false", "--dry-run=false", "--loglevel=error"];
  // Standard output is kept for the command itself.
  const { status } = spawnSync("npm", ["ci", ...flags], {
    cwd: root,
    env: toolEnvironment(root),
    stdio: ["ignore", process.stderr, "inherit"],
  });
  if (status !== 0) process.exit(status ?? 1);
}
