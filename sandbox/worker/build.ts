import { execFile } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { promisify } from "node:util";

import { build, type Plugin } from "esbuild";
import {
  unstable_getMiniflareWorkerOptions,
  unstable_readConfig,
  unstable_splitSqlQuery,
  type Unstable_Config,
} from "wrangler";

import type { QueueConfig, QueueName } from "../probe/protocol.ts";
import type { Manifest, Migration } from "./manifest.ts";

const DEFAULT_MAX_RETRIES = 3;

async function bundleWorker(root: string, outdir: string): Promise<void> {
  const wrangler = dirname(createRequire(import.meta.url).resolve("wrangler/package.json"));
  const args = [join(wrangler, "bin", "wrangler.js"), "deploy", "--dry-run", "--outdir", outdir];
  await promisify(execFile)(process.execPath, args, { cwd: root });
  // wrangler's note on the folder, which would otherwise be loaded as a text module.
  rmSync(join(outdir, "README.md"));
}

async function bundleProbe(root: string, folder: string): Promise<void> {
  const builtWorker: Plugin = {
    name: "built-worker",
    setup: (builder) =>
      builder.onResolve({ filter: /\/src\/worker\.ts$/ }, () => ({
        path: "./modules/worker.js",
        external: true,
      })),
  };
  await build({
    entryPoints: {
      probe: join(root, "sandbox/probe/main.workerd.ts"),
      gateway: join(root, "sandbox/probe/gateway.workerd.ts"),
    },
    outdir: folder,
    bundle: true,
    format: "esm",
    external: ["cloudflare:*"],
    plugins: [builtWorker],
  });
}

function queuesOf({ queues: { producers = [], consumers = [] } }: Unstable_Config): QueueConfig[] {
  // QueueName lists the producer bindings of wrangler.toml.
  const bindingOf = (name: string | undefined): QueueName | undefined =>
    producers.find(({ queue }) => queue === name)?.binding as QueueName | undefined;
  return consumers.map((consumer) => {
    const binding = bindingOf(consumer.queue);
    if (!binding) throw new Error(`The queue ${consumer.queue} has no producer in wrangler.toml.`);
    return {
      binding,
      name: consumer.queue,
      maxRetries: consumer.max_retries ?? DEFAULT_MAX_RETRIES,
      retryDelaySeconds: consumer.retry_delay ?? 0,
      deadLetters: bindingOf(consumer.dead_letter_queue),
    };
  });
}

function migrationsIn(folder: string): Migration[] {
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith(".sql"))
    .sort()
    .map((name) => ({
      name,
      statements: unstable_splitSqlQuery(readFileSync(join(folder, name), "utf8")),
    }));
}

/** Fills `folder` with all that the sandbox needs to run the Worker. The folder can be moved. */
export async function buildBundle(root: string, folder: string): Promise<void> {
  await Promise.all([bundleWorker(root, join(folder, "modules")), bundleProbe(root, folder)]);

  const config = unstable_readConfig({ config: join(root, "wrangler.toml") });
  const workerOptions: Manifest["options"] =
    unstable_getMiniflareWorkerOptions(config).workerOptions;
  const { rootPath: _root, modulesRules: _rules, assets, ...options } = workerOptions;
  if (assets) cpSync(assets.directory, join(folder, "assets"), { recursive: true });

  const manifest: Manifest = {
    options: {
      ...options,
      name: config.name,
      // Not wrangler's own choice, which takes in the real secrets of `.dev.vars`.
      bindings: config.vars,
      assets: assets && { ...assets, directory: "assets" },
    },
    queues: queuesOf(config),
    crons: config.triggers.crons ?? [],
    migrations: migrationsIn(join(root, "migrations")),
  };
  writeFileSync(join(folder, "manifest.json"), JSON.stringify(manifest, null, 2));
}
