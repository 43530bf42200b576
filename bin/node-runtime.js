// Plain JavaScript, because it has to run on the Node 20 that it replaces.
import { spawn, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { constants, homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";

const PINNED_NODE = "24.23.0";

// Without these, wrangler and Miniflare call Cloudflare even for purely local work.
export const OFFLINE_WRANGLER = {
  CLOUDFLARE_CF_FETCH_ENABLED: "false",
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_SEND_ERROR_REPORTS: "false",
  WRANGLER_HIDE_BANNER: "true",
};

/** @returns {boolean} */
function systemNodeIsRecent() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  return major > 22 || (major === 22 && minor >= 19);
}

/** @type {(command: string, args: string[]) => boolean} */
const succeeds = (command, args) =>
  spawnSync(command, args, { stdio: ["ignore", "ignore", "inherit"] }).status === 0;

/** @type {(folder: string) => string | undefined} */
const nodeIn = (folder) =>
  [join(folder, "bin", "node"), join(folder, "node_modules", "node", "bin", "node")].find(
    existsSync,
  );

/**
 * Installs beside the final folder and renames, so an interrupted download is never used.
 * @param {string} folder
 * @returns {void}
 */
function installNode(folder) {
  console.error(
    `Winnow needs Node 22.19 or later and this is ${process.versions.node}: putting Node 24 in ${folder}.`,
  );
  mkdirSync(dirname(folder), { recursive: true });
  const staging = mkdtempSync(`${folder}-`);
  const [conda, npm] = [join(staging, "conda"), join(staging, "npm")];
  if (!succeeds("micromamba", ["create", "-qy", "-p", conda, "-c", "conda-forge", "nodejs=24"])) {
    succeeds("npm", ["install", "--silent", "--prefix", npm, `node@${PINNED_NODE}`]);
  }
  const installed = [conda, npm].find(nodeIn);
  if (installed && !existsSync(folder)) renameSync(installed, folder);
  rmSync(staging, { recursive: true, force: true });
}

/** @returns {string} The path of a Node that is recent enough. */
export function recentNode() {
  if (systemNodeIsRecent()) return process.execPath;
  const cache = process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache");
  const folder = join(cache, "winnow", "node-24");
  if (!nodeIn(folder)) installNode(folder);
  const node = nodeIn(folder);
  if (node) return node;
  console.error("Node 24 could not be downloaded. Install Node 22.19 or later and try again.");
  process.exit(1);
}

/**
 * @param {string} packageRoot
 * @returns {NodeJS.ProcessEnv} An environment in which `node` is recent and local tools are found.
 */
export function toolEnvironment(packageRoot) {
  const folders = [dirname(recentNode()), join(packageRoot, "node_modules", ".bin")];
  return {
    ...OFFLINE_WRANGLER,
    ...process.env,
    PATH: [...folders, process.env.PATH].join(delimiter),
  };
}

/**
 * Runs a command in this process's place: signals reach it and its exit status becomes ours.
 * @param {string} command
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} env
 * @returns {void}
 */
export function handOver(command, args, env) {
  const child = spawn(command, args, { env, stdio: "inherit" });
  process.on("SIGINT", () => child.kill("SIGINT"));
  process.on("SIGTERM", () => child.kill("SIGTERM"));
  child.on("error", (error) => {
    console.error(`Could not run ${command}: ${error.message}`);
    process.exit(1);
  });
  child.on("exit", (code, signal) => {
    process.exit(signal ? 128 + constants.signals[signal] : code);
  });
}
