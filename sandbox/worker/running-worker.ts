import { Miniflare } from "miniflare";

import type { ProbeCalls } from "../probe/protocol.ts";
import { WorkerLog } from "./log.ts";
import { migrate, type Database } from "./migrate.ts";
import { miniflareOptions, PROBE_ENTRYPOINT, type WorkerSetup } from "./options.ts";

export type Bucket = Awaited<ReturnType<Miniflare["getR2Bucket"]>>;

interface Process {
  miniflare: Miniflare;
  url: URL;
  probeUrl: URL;
  db: Database;
  bucket: Bucket;
}

const DRAIN_MS = 60_000;

async function launch(setup: WorkerSetup, log: WorkerLog): Promise<Process> {
  const linesBefore = log.lines.length;
  const miniflare = new Miniflare(miniflareOptions(setup, log));
  try {
    const url = await miniflare.ready;
    const probeUrl = await miniflare.unsafeGetDirectURL(undefined, PROBE_ENTRYPOINT);
    const db = await miniflare.getD1Database("DB");
    await migrate(db, setup.bundle.migrations);
    return { miniflare, url, probeUrl, db, bucket: await miniflare.getR2Bucket("BUCKET") };
  } catch (error) {
    await miniflare.dispose().catch(() => {});
    const logged = log.lines.slice(linesBefore).find(({ level }) => level === "error");
    const cause = logged?.message ?? String(error);
    throw new Error(`The Worker did not start: ${cause}`, { cause: error });
  }
}

/** The Worker in workerd, with its storage. Its address stays the same through restarts. */
export class RunningWorker {
  readonly url: string;
  readonly log: WorkerLog;
  #setup: WorkerSetup;
  #process: Process;

  static async start(setup: WorkerSetup): Promise<RunningWorker> {
    const log = new WorkerLog(setup.bundle.folder);
    const worker = new RunningWorker(setup, log, await launch(setup, log));
    await worker.probe("recallAlarms");
    return worker;
  }

  private constructor(setup: WorkerSetup, log: WorkerLog, process: Process) {
    this.url = process.url.origin;
    this.log = log;
    this.#setup = { ...setup, port: Number(process.url.port) };
    this.#process = process;
  }

  /** Like `db` and `bucket`, it is replaced by a restart. */
  get miniflare(): Miniflare {
    return this.#process.miniflare;
  }

  get db(): Database {
    return this.#process.db;
  }

  get bucket(): Bucket {
    return this.#process.bucket;
  }

  async probe<Call extends keyof ProbeCalls>(
    call: Call,
    ...args: Parameters<ProbeCalls[Call]>
  ): Promise<ReturnType<ProbeCalls[Call]>> {
    const body = JSON.stringify({ call, args });
    const response = await fetch(this.#process.probeUrl, { method: "POST", body });
    const text = await response.text();
    if (!response.ok) throw new Error(`${call} failed: ${this.log.withSourcePositions(text)}`);
    return JSON.parse(text).result;
  }

  /**
   * Starts workerd again on its stored state, with `vars` changed if given. Running handlers
   * finish first, and waiting messages are sent again, without their delay. With `kill`, handlers
   * are cut off where they are and the messages are lost.
   */
  async restart(options: { kill?: boolean; vars?: Record<string, string> } = {}): Promise<void> {
    const waiting = options.kill ? [] : await this.#drain();
    await this.close();
    this.#setup = { ...this.#setup, vars: { ...this.#setup.vars, ...options.vars } };
    this.#process = await launch(this.#setup, this.log);
    await this.probe("recallAlarms");
    for (const { queue, body, deadLettered } of waiting) {
      await this.probe("send", deadLettered ? "DEAD_LETTERS" : queue, body);
    }
  }

  /** Miniflare ends workerd with SIGKILL. */
  close(): Promise<void> {
    return this.miniflare.dispose();
  }

  async #drain(): Promise<ReturnType<ProbeCalls["messages"]>> {
    const queues = this.#setup.bundle.queues.map(({ binding }) => binding);
    await this.probe("hold", queues);
    const { work } = await this.probe("outstanding", { waitMs: DRAIN_MS, delayed: false });
    if (work.length > 0) throw new Error(`The Worker is too busy to restart: ${work.join("; ")}`);
    return (await this.probe("messages")).filter(({ status }) => status === "waiting");
  }
}
