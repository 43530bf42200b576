// Checks the stand-in GitHub and the Worker against GitHub's published OpenAPI descriptions.
// They unpack to 450 MB, so they are no dependency: the two files needed go to a cache folder.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

const DESCRIPTION = "package/generated/api.github.com.json";
const cache = join(
  process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"),
  "winnow",
  "github-openapi",
);

function fetchDescription(name: string, version: string): string {
  const file = join(cache, `${name}-${version}.json`);
  if (existsSync(file)) return file;
  console.error(`Fetching @octokit/${name}@${version} into ${cache}`);
  mkdirSync(cache, { recursive: true });
  const cwd = mkdtempSync(join(cache, "download-"));
  try {
    execFileSync("npm", ["pack", "--loglevel=error", `@octokit/${name}@${version}`], { cwd });
    execFileSync("tar", ["-xzf", `octokit-${name}-${version}.tgz`, DESCRIPTION], { cwd });
    renameSync(join(cwd, DESCRIPTION), file);
  } finally {
    rmSync(cwd, { recursive: true });
  }
  return file;
}

const { status, error } = spawnSync(
  "vitest",
  ["run", "--config", "test/contract/vitest.config.ts", ...process.argv.slice(2)],
  {
    stdio: "inherit",
    env: {
      ...process.env,
      GITHUB_REST_DESCRIPTION: fetchDescription("openapi", "24.0.0"),
      GITHUB_WEBHOOK_DESCRIPTION: fetchDescription("openapi-webhooks", "12.1.0"),
    },
  },
);
if (error) throw error;
process.exitCode = status ?? 1;
