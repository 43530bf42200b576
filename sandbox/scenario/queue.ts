import type { Outcome, QueueName, SentMessage } from "../probe/protocol.ts";
import type { RunningWorker } from "../worker/running-worker.ts";

/** One of the Worker's queues, with the means to bring about what Cloudflare only sometimes does. */
export class WatchedQueue {
  readonly #worker: RunningWorker;
  readonly #name: QueueName;

  constructor(worker: RunningWorker, name: QueueName) {
    this.#worker = worker;
    this.#name = name;
  }

  /** What was sent to it, oldest first. For `DEAD_LETTERS`, what ran out of retries. */
  async messages(): Promise<SentMessage[]> {
    return (await this.#worker.probe("messages")).filter(
      ({ queue, deadLettered }) =>
        queue === this.#name || (deadLettered && this.#name === "DEAD_LETTERS"),
    );
  }

  send(body: unknown): Promise<void> {
    return this.#worker.probe("send", this.#name, body);
  }

  /**
   * Runs the consumer on `body` now, held or not. A local queue runs one batch at a time, so this
   * is how two consumers race. A retry is reported, not carried out.
   */
  deliver(body: unknown, { attempts = 1 } = {}): Promise<Outcome> {
    return this.#worker.probe("deliver", this.#name, body, attempts);
  }

  /** Keeps its messages waiting. Meanwhile `settle` waits neither for them nor for later alarms. */
  hold(): Promise<void> {
    return this.#worker.probe("hold", [this.#name]);
  }

  release(): Promise<void> {
    return this.#worker.probe("release", [this.#name]);
  }

  /** Loses the messages that are waiting. */
  drop(): Promise<void> {
    return this.#worker.probe("drop", [this.#name]);
  }

  failNextSend(times = 1): Promise<void> {
    return this.#worker.probe("failSends", this.#name, times);
  }
}
