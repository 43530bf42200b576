import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";

import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";

import { createFaultList, type FaultList } from "../faults.ts";
import type { Actions } from "./actions/inputs.ts";
import { createApi, type LoggedRequest } from "./api/router.ts";
import { createControl } from "./control.ts";
import { openGit, type Git } from "./git/run.ts";
import type { Hub } from "./hub.ts";
import { createReaders, type Readers } from "./readers.ts";
import type { Credentials } from "./records.ts";
import { loadState, saveState } from "./store.ts";
import { createSite } from "./web/site.ts";
import { createWebhooks } from "./webhooks.ts";

export type { LoggedRequest, Readers };

export interface StandInGitHub {
  url: string;
  /** Laid out as on Enterprise Server: `<url>/api/v3`, with GraphQL at `<url>/api/graphql`. */
  apiUrl: string;
  credentials: Credentials;
  /** Until this is called, events send no webhook. */
  connect(webhookUrl: string): void;
  /** Each API request since this start. */
  log: LoggedRequest[];
  faults: FaultList;
  /** `actions` as JSON routes, for the caller to serve. */
  control: Hono;
  actions: Actions;
  read: Readers;
  /** Resolves when no webhook is in flight. */
  idle(): Promise<void>;
  close(): Promise<void>;
}

/** Serves a stand-in for GitHub on loopback. Everything that it holds is kept in `stateDir`. */
export async function startGitHub(options: {
  stateDir: string;
  /** No later start will read `stateDir`, so the records need not be written after each change. */
  isTemporary?: boolean;
  port?: number;
}): Promise<StandInGitHub> {
  const stateDir = resolve(options.stateDir);
  const state = await loadState(stateDir);
  // Closing an idle connection races with a client that is about to reuse it.
  const server = createServer({ keepAliveTimeout: 0 }).listen(options.port ?? 0, "127.0.0.1");
  await once(server, "listening");
  // A TCP server's address is never a string.
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const gits = new Map<number, Git>();
  const hub: Hub = {
    url,
    apiUrl: `${url}/api/v3`,
    state,
    webhooks: createWebhooks(stateDir, state, () => hub.save()),
    git({ id }) {
      const git = gits.get(id) ?? openGit(resolve(stateDir, "git", `${id}.git`));
      gits.set(id, git);
      return git;
    },
    save() {
      if (!options.isTemporary) saveState(stateDir, state);
    },
  };

  const log: LoggedRequest[] = [];
  const faults = createFaultList();
  const { actions, control } = createControl(hub);
  const app = new Hono()
    .route("/", createApi(hub, log, faults))
    .route("/", createSite(hub, actions));
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  server.on("request", (request, response) => void listener(request, response));

  return {
    url,
    apiUrl: hub.apiUrl,
    credentials: state.app.credentials,
    connect(webhookUrl) {
      hub.webhooks.url = webhookUrl;
    },
    log,
    faults,
    control,
    actions,
    read: createReaders(hub),
    idle: () => hub.webhooks.idle(),
    async close() {
      const closed = new Promise((done) => server.close(done));
      server.closeAllConnections();
      await Promise.all([closed, hub.webhooks.stop()]);
    },
  };
}
