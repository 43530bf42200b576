import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";

import {
  convertV4MiniflareOptions,
  type MiniflareOptions,
  type V4ModuleDefinition,
  type V4ModuleRuleType,
} from "miniflare";

import type { Bundle } from "./bundle.ts";
import type { WorkerLog } from "./log.ts";

export interface WorkerSetup {
  bundle: Bundle;
  /** Where D1, R2 and the Durable Objects are stored. */
  storageDir: string;
  /** 0 takes a free one. */
  port: number;
  /** Variables and secrets. */
  vars: Record<string, string>;
  /** The only origins that the Worker can fetch from. */
  allowedOrigins: string[];
  /** Opens workerd's inspector on a free port, for measuring memory and CPU. */
  inspect?: boolean;
  /** Lists the Worker here, where a wrangler with this `WRANGLER_REGISTRY_PATH` can bind to it. */
  registryDir?: string;
}

export const PROBE_ENTRYPOINT = "Probe";

const HOST = "127.0.0.1";
const GATEWAY = "gateway";
const MODULE_TYPES: Record<string, V4ModuleRuleType> = {
  ".js": "ESModule",
  ".wasm": "CompiledWasm",
  ".bin": "Data",
};

function moduleAt(path: string): V4ModuleDefinition {
  const type = MODULE_TYPES[extname(path)] ?? "Text";
  return { type, path, contents: new Uint8Array(readFileSync(path)) };
}

/** What wrangler built. The first module of a list is the main one. */
export function builtModules(folder: string): V4ModuleDefinition[] {
  const main = join(folder, "modules", "worker.js");
  const others = readdirSync(join(folder, "modules"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && extname(entry.name) !== ".map")
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => path !== main);
  return [main, ...others].map(moduleAt);
}

export function miniflareOptions(setup: WorkerSetup, log: WorkerLog): MiniflareOptions {
  const { folder, options, queues, crons } = setup.bundle;
  const probeConfig = JSON.parse(JSON.stringify({ queues, crons }));
  return convertV4MiniflareOptions({
    rootPath: folder,
    host: HOST,
    port: setup.port,
    inspectorPort: setup.inspect ? 0 : undefined,
    unsafeDevRegistryPath: setup.registryDir,
    cf: false,
    logRequests: false,
    resourcePersistencePath: setup.storageDir,
    handleStructuredLogs: (entry) => log.add(entry),
    workers: [
      {
        ...options,
        rootPath: folder,
        modulesRoot: folder,
        modules: [moduleAt(join(folder, "probe.js")), ...builtModules(folder)],
        bindings: { ...options.bindings, ...setup.vars, PROBE_CONFIG: probeConfig },
        kvNamespaces: ["PROBE_OBJECTS", "PROBE_MESSAGES"],
        outboundService: GATEWAY,
        unsafeDirectSockets: [{ host: HOST, entrypoint: PROBE_ENTRYPOINT }],
      },
      {
        name: GATEWAY,
        compatibilityDate: options.compatibilityDate,
        modulesRoot: folder,
        modules: [moduleAt(join(folder, "gateway.js"))],
        bindings: { ALLOWED_ORIGINS: setup.allowedOrigins },
      },
    ],
  });
}
