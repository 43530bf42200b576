import { join } from "node:path";

import { z } from "zod";

import { messageOf } from "../../src/platform/fault.ts";
import { serveOnLoopback } from "../loopback.ts";
import { migrate } from "../worker/migrate.ts";
import type { WorkerSetup } from "../worker/options.ts";
import { RunningWorker } from "../worker/running-worker.ts";

/** One run of the stand-in `wrangler`. */
export interface Call {
  args: string[];
  input: string;
  accountId: string | undefined;
}

export interface Outcome {
  stdout?: string;
  /** What wrangler appends to its output file. */
  record?: object;
  error?: string;
}

type Hosting = Pick<WorkerSetup, "bundle" | "storageDir" | "allowedOrigins">;

function json(value: unknown): Outcome {
  return { stdout: JSON.stringify(value, null, 2) };
}

/**
 * A stand-in for a Cloudflare account, as wrangler 4 shows it. A deploy starts the real Worker
 * in workerd, with an empty database and only the secrets that were stored.
 */
export class StandInCloudflare {
  /** Empty when nobody is signed in. */
  accounts = [{ id: "0123456789abcdef0123456789abcdef", name: "Stand-in account" }];
  readonly calls: Call[] = [];
  readonly secrets: Record<string, string> = {};
  /** Fails each call for which it returns a message. */
  refuse: (call: Call) => string | undefined = () => undefined;
  /** Answers no when a deploy asks whether to continue. */
  declinesDeploy = false;
  readonly #hosting: Hosting;
  #worker: RunningWorker | undefined;

  constructor(hosting: Hosting) {
    this.#hosting = hosting;
  }

  get worker(): RunningWorker {
    if (!this.#worker) throw new Error('Worker "winnow" not found.');
    return this.#worker;
  }

  /** `env` points `winnow setup` and `npm run deploy` at this account. */
  async serve(): Promise<{ env: Record<string, string>; close(): Promise<void> }> {
    const server = await serveOnLoopback(async (request) => {
      const outcome = this.#answer(JSON.parse(await request.text()));
      return Response.json(await outcome.catch((error: unknown) => ({ error: messageOf(error) })));
    });
    return {
      env: {
        WINNOW_WRANGLER: join(import.meta.dirname, "wrangler.js"),
        STAND_IN_CLOUDFLARE_URL: server.url,
      },
      close: async () => {
        await Promise.all([server.close(), this.#worker?.close()]);
      },
    };
  }

  async #answer(call: Call): Promise<Outcome> {
    this.calls.push(call);
    const command = call.args.join(" ");
    const error = this.refuse(call);
    if (error) return { error };
    if (this.accounts.length === 0) return { error: JSON.stringify({ loggedIn: false }) };
    if (command === "whoami --json") return json({ loggedIn: true, accounts: this.accounts });
    if (this.accounts.length > 1 && !call.accountId) return { error: "More than one account." };
    if (command.startsWith("d1 execute DB --remote --json --command ")) {
      return json([await this.worker.db.prepare(call.args.at(-1) ?? "").all()]);
    }
    switch (command) {
      case "r2 bucket list":
        return {};
      case "d1 list --json":
        return json(this.#worker ? [{ name: "winnow" }] : []);
      case "d1 migrations apply DB --remote --force":
        await migrate(this.worker.db, this.#hosting.bundle.migrations);
        return {};
      case "deploy":
        return this.#deploy();
      case "secret list --format json":
        return json(Object.keys(this.secrets).map((name) => ({ name, type: "secret_text" })));
      case "secret bulk":
        return this.#storeSecrets(call.input);
      default:
        return { error: `The stand-in wrangler does not know: ${command}` };
    }
  }

  async #deploy(): Promise<Outcome> {
    const record = { type: "deploy", version: 1, worker_name: "winnow", version_id: null };
    if (this.declinesDeploy) return { record };
    const bundle = { ...this.#hosting.bundle, migrations: [] };
    this.#worker ??= await RunningWorker.start({ ...this.#hosting, bundle, port: 0, vars: {} });
    const targets = [this.#worker.url, "schedule: */10 * * * *", "Producer for winnow-events"];
    return { record: { ...record, version_id: crypto.randomUUID(), targets } };
  }

  async #storeSecrets(input: string): Promise<Outcome> {
    const vars = z.record(z.string(), z.string()).parse(JSON.parse(input));
    await this.worker.restart({ vars });
    Object.assign(this.secrets, vars);
    return {};
  }
}
