// What Node may ask of the probe, the module that wraps the Worker's bundle in the sandbox.

/** A queue, by the name of its producer binding in wrangler.toml. */
export type QueueName = "EVENTS" | "REVIEWS" | "LEARNING" | "DEAD_LETTERS";

export interface QueueConfig {
  binding: QueueName;
  /** The queue's name at Cloudflare, which is what a consumer sees. */
  name: string;
  maxRetries: number;
  retryDelaySeconds: number;
  deadLetters?: QueueName;
}

export interface SentMessage {
  id: number;
  /** Where it was sent. A message that runs out of retries keeps this and is `deadLettered`. */
  queue: QueueName;
  body: unknown;
  delaySeconds: number;
  /** Deliveries so far, on whichever queue. */
  attempts: number;
  deadLettered: boolean;
  status: "waiting" | "running" | "acknowledged" | "dropped";
}

export type Outcome = { kind: "ack" } | { kind: "retry"; delaySeconds?: number };

export interface Outstanding {
  /** One line for each piece of unfinished work. */
  work: string[];
  /** Grows whenever work starts, so that two quiet moments can be told from one. */
  activity: number;
}

export interface DatabaseUse {
  queries: number;
  rowsRead: number;
  rowsWritten: number;
}

export interface ProbeCalls {
  /** Finds the alarms that were set before this start. */
  recallAlarms(): void;
  resendKeptMessages(): void;
  /** Waits up to `waitMs` for the work to end. `delayed` counts work that is not yet due. */
  outstanding(options: { waitMs: number; delayed: boolean }): Outstanding;
  /** Runs the cron handler once for each schedule. */
  cron(scheduledTime: number): void;
  /** Hands a message straight to the consumer, beside whatever the queue is delivering. */
  deliver(queue: QueueName, body: unknown, attempts: number): Outcome;
  send(queue: QueueName, body: unknown): void;
  messages(): SentMessage[];
  hold(queues: QueueName[]): void;
  release(queues: QueueName[]): void;
  /** Loses the messages that wait in these queues. */
  drop(queues: QueueName[]): void;
  failSends(queue: QueueName, times: number): void;
  /** Puts the Worker's clock this far ahead of the machine's, until its next start. */
  setClockOffset(ms: number): void;
  /** Totals since the Worker started. */
  databaseUse(): DatabaseUse;
  /** All that each `PullRequest` object stores, by the object's name and then by key. */
  pullObjects(): Record<string, Record<string, unknown>>;
  /** Runs a query on the ledger's own database. */
  ledgerRows(query: string): unknown[];
  /** Runs the ledger's alarm now, as if its time had come. False if it has none. */
  ringLedgerAlarm(): boolean;
  /** The text of the R2 objects under these prefixes whose key holds `part`. */
  objectTexts(prefixes: string[], part: string): string[];
  /** Drops waiting messages and alarms, and ends holds and send failures. */
  abandon(): void;
}
