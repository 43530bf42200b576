import { join } from "node:path";

import { startGitHub, type StandInGitHub } from "./github/server.ts";
import { keepingScript } from "./model/kept-script.ts";
import { startModel, type StandInModel } from "./model/server.ts";
import { SANDBOX_SETTINGS, writeSettings } from "./settings.ts";
import type { State } from "./state.ts";
import { currentBundle, readBundle } from "./worker/bundle.ts";
import { RunningWorker } from "./worker/running-worker.ts";

export interface ServiceOptions {
  /** Variables and secrets, over the sandbox's own. */
  vars?: Record<string, string>;
  /** A folder filled by `buildBundle`. By default this checkout is built. */
  bundleDir?: string;
  /** Reviews with Anthropic's API, and is billed, instead of with the stand-in. */
  realModelKey?: string;
  /** A gateway that takes `realModelKey`, in place of Anthropic's own address. */
  realModelUrl?: string;
  /** Opens workerd's inspector: see `worker.miniflare.getInspectorURL()`. */
  inspect?: boolean;
  /** For a service binding from `wrangler pages dev`: its `WRANGLER_REGISTRY_PATH`. */
  registryDir?: string;
}

export interface Services {
  github: StandInGitHub;
  model: StandInModel;
  worker: RunningWorker;
}

const ANTHROPIC_API = "https://api.anthropic.com";
const OWNER_ID = "1";

/** What points the Worker at the real model if there is a key for it, and else at the stand-in. */
export function modelVars(
  standIn: StandInModel,
  { realModelKey, realModelUrl }: ServiceOptions,
): Record<"ANTHROPIC_BASE_URL" | "ANTHROPIC_API_KEY", string> {
  return {
    ANTHROPIC_BASE_URL: realModelKey ? realModelUrl || ANTHROPIC_API : standIn.url,
    ANTHROPIC_API_KEY: realModelKey || standIn.apiKey,
  };
}

/** Each service adds its own `close` to `closers`, so that a start that fails can be undone. */
export async function startServices(
  state: State,
  options: ServiceOptions,
  closers: (() => Promise<void>)[],
): Promise<Services> {
  const bundle = readBundle(options.bundleDir ?? (await currentBundle()));
  const github = await startGitHub({
    stateDir: join(state.dir, "github"),
    isTemporary: state.isTemporary,
    port: state.ports.github,
  });
  closers.push(() => github.close());
  const scriptFile = join(state.dir, "model-script.json");
  const model = keepingScript(await startModel({ port: state.ports.model }), scriptFile);
  closers.push(() => model.close());

  const chosenModel = modelVars(model, options);
  const reachable = [github.url, github.apiUrl, model.url, chosenModel.ANTHROPIC_BASE_URL];
  const worker = await RunningWorker.start({
    bundle,
    storageDir: join(state.dir, "worker"),
    port: state.ports.app,
    inspect: options.inspect,
    registryDir: options.registryDir,
    allowedOrigins: reachable.map((url) => new URL(url).origin),
    vars: {
      GITHUB_URL: github.url,
      GITHUB_API_URL: github.apiUrl,
      GITHUB_APP_ID: github.credentials.appId,
      GITHUB_PRIVATE_KEY: github.credentials.privateKey,
      GITHUB_WEBHOOK_SECRET: github.credentials.webhookSecret,
      GITHUB_CLIENT_ID: github.credentials.clientId,
      GITHUB_CLIENT_SECRET: github.credentials.clientSecret,
      ...chosenModel,
      APP_SECRET: state.appSecret,
      ADMIN_USER_IDS: OWNER_ID,
      DRY_RUN: "0",
      ...options.vars,
    },
  });
  closers.push(() => worker.close());

  if (state.isNew) await writeSettings(worker.db, SANDBOX_SETTINGS);
  github.connect(`${worker.url}/webhooks/github`);
  return { github, model, worker };
}
