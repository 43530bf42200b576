import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join, resolve } from "node:path";

export const RELEASED_COMMIT = "d9c22cff5827963aa59016ff73010aaceba15403";

/**
 * The released source, unpacked from git's history. The folder is inside this checkout, so that it
 * finds the present `node_modules`, and it is kept, so that its Worker is bundled only once.
 */
export function releasedCheckout() {
  const root = resolve(".wrangler", "release", RELEASED_COMMIT);
  if (fs.existsSync(root)) return root;
  if (spawnSync("git", ["cat-file", "-e", RELEASED_COMMIT]).status !== 0) {
    throw new Error(`This clone lacks the release. Run: git fetch origin ${RELEASED_COMMIT}`);
  }
  const staging = `${root}-${process.pid}`;
  fs.mkdirSync(join(staging, "dashboard", "dist"), { recursive: true });
  const input = execFileSync("git", ["archive", RELEASED_COMMIT], { maxBuffer: Infinity });
  execFileSync("tar", ["-x", "-C", staging], { input });

  // The build command would install the release's own dependencies, only to build the dashboard.
  const config = join(staging, "wrangler.toml");
  fs.writeFileSync(config, fs.readFileSync(config, "utf8").replace(/^\[build\]\n.*\n/m, ""));
  fs.writeFileSync(join(staging, "dashboard", "dist", "index.html"), "");
  fs.renameSync(staging, root);
  return root;
}
