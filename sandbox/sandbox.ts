import { randomUUID } from "node:crypto";

import type { SettingsChanges } from "../src/contract/settings.ts";
import { setClockOffset } from "./clock.ts";
import { controlRoutes } from "./control.ts";
import type { StandInGitHub } from "./github/server.ts";
import { serveOnLoopback } from "./loopback.ts";
import type { ModelCall, StandInModel } from "./model/server.ts";
import type { DatabaseUse, QueueName } from "./probe/protocol.ts";
import { ApiClient } from "./scenario/api-client.ts";
import type { Details } from "./scenario/pull.ts";
import { WatchedQueue } from "./scenario/queue.ts";
import { Repo } from "./scenario/repo.ts";
import { startServices, type ServiceOptions, type Services } from "./services.ts";
import { resetSettings, writeSettings } from "./settings.ts";
import { settle, type SettleOptions } from "./settle.ts";
import { createToken, signIn } from "./sign-in.ts";
import { openState } from "./state.ts";
import type { Database } from "./worker/migrate.ts";
import type { Bucket, RunningWorker } from "./worker/running-worker.ts";

export interface SandboxOptions extends ServiceOptions {
  /** Keeps everything here, for a later start. By default nothing is kept. */
  stateDir?: string;
}

const WIND_DOWN_MS = 3000;

/** The Worker between its two stand-ins, and the words in which a scenario is written. */
export class Sandbox {
  readonly github: StandInGitHub;
  /** `requests` is the bodies in its `log`. */
  readonly model: StandInModel & { readonly requests: ModelCall["request"][] };
  readonly worker: RunningWorker;
  /** The app's address. */
  readonly url: string;
  readonly controlUrl: string;
  readonly close: () => Promise<void>;
  readonly #cookies = new Map<string, string>();

  constructor(services: Services, controlUrl: string, close: () => Promise<void>) {
    this.github = services.github;
    this.model = {
      ...services.model,
      get requests() {
        return services.model.log.map(({ request }) => request);
      },
    };
    this.worker = services.worker;
    this.url = services.worker.url;
    this.controlUrl = controlUrl;
    this.close = close;
  }

  get db(): Database {
    return this.worker.db;
  }

  get bucket(): Bucket {
    return this.worker.bucket;
  }

  /** A new repository. Its name is unique, unless one is given. */
  async repo(details: Details<"createRepo"> & { name?: string } = {}): Promise<Repo> {
    const { name = `acme/repo-${randomUUID().slice(0, 8)}`, ...rest } = details;
    await this.github.actions.createRepo({ repo: name, ...rest });
    return new Repo(this.github, name);
  }

  /** Waits until no work is left, or fails with a list of what is. */
  settle(options: SettleOptions = {}): Promise<void> {
    return settle(this.worker, this.github, options);
  }

  /**
   * Sets the time of the Worker and both stand-ins, from which it runs on; null is the machine's.
   * Settle first, since a waiting message or alarm keeps its real delay. Null it before a restart.
   */
  async setClock(time: Date | null): Promise<void> {
    const offsetMs = time ? time.getTime() - Date.now() : 0;
    await this.worker.probe("setClockOffset", offsetMs);
    setClockOffset(offsetMs);
  }

  settings(changes: SettingsChanges): Promise<void> {
    return writeSettings(this.db, changes);
  }

  queue(name: QueueName): WatchedQueue {
    return new WatchedQueue(this.worker, name);
  }

  /** A person's session, signed in on first use. */
  async cookie(user: string): Promise<string> {
    const cookie = this.#cookies.get(user) ?? (await signIn(this.url, user));
    this.#cookies.set(user, cookie);
    return cookie;
  }

  async token(user: string, scopes: string[]): Promise<string> {
    return createToken(this.url, await this.cookie(user), scopes);
  }

  /** The API as a person, by login; as an agent, by token; or as nobody. */
  as(caller: string | { token: string } | null): ApiClient {
    return new ApiClient(this.url, async (): Promise<Record<string, string>> => {
      if (caller === null) return {};
      if (typeof caller === "string")
        return { cookie: await this.cookie(caller), origin: this.url };
      return { authorization: `Bearer ${caller.token}` };
    });
  }

  /** What the Worker asked of D1 while `work` ran. */
  async databaseUse(work: () => Promise<unknown>): Promise<DatabaseUse> {
    const before = await this.worker.probe("databaseUse");
    await work();
    const after = await this.worker.probe("databaseUse");
    return {
      queries: after.queries - before.queries,
      rowsRead: after.rowsRead - before.rowsRead,
      rowsWritten: after.rowsWritten - before.rowsWritten,
    };
  }

  restart(options?: Parameters<RunningWorker["restart"]>[0]): Promise<void> {
    return this.worker.restart(options);
  }

  /**
   * Abandons unfinished work, and puts scripts, faults, logs, sessions and install settings back
   * as they were at the start. Repositories and what the Worker stored about them stay.
   */
  async reset(): Promise<void> {
    this.github.faults.clear();
    this.model.faults.clear();
    await this.github.actions.setDeliveryMode({ mode: "on" });
    await this.#abandonWork();
    await resetSettings(this.db);
    this.model.reset();
    this.github.log.length = 0;
    this.worker.log.clear();
    this.#cookies.clear();
  }

  async #abandonWork(): Promise<void> {
    await this.worker.probe("abandon");
    try {
      await this.settle({ delayed: false, timeoutMs: WIND_DOWN_MS });
    } catch {
      await this.restart({ kill: true });
    }
    // The handlers that were running may have left more.
    await this.worker.probe("abandon");
  }
}

export async function startSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  const state = await openState(options.stateDir);
  const closers = [async (): Promise<void> => state.release()];
  async function close(): Promise<void> {
    for (const closer of closers.splice(0).reverse()) await closer();
  }
  try {
    const services = await startServices(state, options, closers);
    const control = await serveOnLoopback(controlRoutes(services).fetch, state.ports.control);
    closers.push(() => control.close());
    const portOf = ({ url }: { url: string }): number => Number(new URL(url).port);
    state.save({
      app: portOf(services.worker),
      control: portOf(control),
      github: portOf(services.github),
      model: portOf(services.model),
    });
    return new Sandbox(services, control.url, close);
  } catch (error) {
    await close();
    throw error;
  }
}
