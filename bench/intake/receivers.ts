import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";

import { buildSync } from "esbuild";
import { convertV4MiniflareOptions, Miniflare, type V4ModuleDefinition } from "miniflare";

import type { StandInGitHub } from "../../sandbox/github/server.ts";
import type { LoopbackServer } from "../../sandbox/loopback.ts";
import type { Bundle } from "../../sandbox/worker/bundle.ts";
import { builtModules } from "../../sandbox/worker/options.ts";

export const PROBOT = "probot@14.3.2";

const PROBOT_APP = `
import { createServer } from "node:http";
import { createNodeMiddleware, createProbot } from "probot";
const app = (probot) => probot.on("pull_request.opened", () => {});
const options = { probot: createProbot(), webhooksPath: "/webhooks/github" };
const server = createServer(await createNodeMiddleware(app, options));
server.listen(0, "127.0.0.1", () => console.log(server.address().port));
`;

/** The queue has no consumer, so that only intake is measured. */
async function startWorker(
  { folder, options }: Bundle,
  modules: V4ModuleDefinition[],
  secret: string,
): Promise<LoopbackServer> {
  const worker = new Miniflare(
    convertV4MiniflareOptions({
      host: "127.0.0.1",
      cf: false,
      logRequests: false,
      compatibilityDate: options.compatibilityDate,
      compatibilityFlags: options.compatibilityFlags,
      modulesRoot: folder,
      modules,
      queueProducers: ["EVENTS"],
      bindings: { GITHUB_WEBHOOK_SECRET: secret },
    }),
  );
  return { url: (await worker.ready).origin, close: () => worker.dispose() };
}

export function startWinnow(bundle: Bundle, secret: string): Promise<LoopbackServer> {
  return startWorker(bundle, builtModules(bundle.folder), secret);
}

export function startBare(bundle: Bundle, secret: string): Promise<LoopbackServer> {
  const entryPoints = [join(import.meta.dirname, "bare.workerd.ts")];
  const contents = buildSync({ entryPoints, write: false }).outputFiles[0]?.text;
  const path = join(bundle.folder, "bare.js");
  return startWorker(bundle, [{ type: "ESModule", path, contents }], secret);
}

/** Probot is no dependency of Winnow's, so it is installed beside the sandbox's builds. */
export async function startProbot({ credentials, apiUrl }: StandInGitHub): Promise<LoopbackServer> {
  const cwd = join(import.meta.dirname, "../../.wrangler", PROBOT);
  if (!existsSync(join(cwd, "node_modules/probot"))) {
    execFileSync("npm", ["install", "--silent", "--prefix", cwd, PROBOT]);
  }
  const child = spawn(process.execPath, ["--input-type=module", "--eval", PROBOT_APP], {
    cwd,
    stdio: ["ignore", "pipe", "inherit"],
    env: {
      APP_ID: credentials.appId,
      PRIVATE_KEY: credentials.privateKey,
      WEBHOOK_SECRET: credentials.webhookSecret,
      GHE_HOST: new URL(apiUrl).host,
      GHE_PROTOCOL: "http",
      LOG_LEVEL: "error",
    },
  });
  const [port] = await once(child.stdout, "data", { signal: AbortSignal.timeout(30_000) });
  return {
    url: `http://127.0.0.1:${Number(port)}`,
    async close() {
      child.kill();
      await once(child, "exit");
    },
  };
}
