// Follows each message from `send` to its last delivery. A producer is not told a message's id, so
// the probe sends an envelope with an id of its own and opens it before the consumer looks.
import { noteActivity, whileRunning } from "./activity.workerd.ts";
import { bindings } from "./bindings.workerd.ts";
import { forgetMessage, keepMessage } from "./kept-messages.workerd.ts";
import type { Outcome, QueueConfig, QueueName, SentMessage } from "./protocol.ts";

export interface Envelope {
  id: number;
  body: unknown;
}

type Consumer = (batch: MessageBatch) => void | Promise<void>;
type Delivery = Pick<Message, "id" | "timestamp" | "body" | "attempts">;

interface Unfinished {
  message: SentMessage;
  queue: QueueName;
  dueAt: number;
}

const HOLD_POLL_MS = 10;

const unfinished = new Map<number, Unfinished>();
const sendFailures = new Map<QueueName, number>();
let lastId = 0;

export const sent: SentMessage[] = [];
export const held = new Set<QueueName>();

function queueWhere(matches: (queue: QueueConfig) => boolean): QueueConfig {
  const queue = bindings.PROBE_CONFIG.queues.find(matches);
  if (!queue) throw new Error("wrangler.toml has no such queue.");
  return queue;
}

function finish({ message }: Unfinished, status: "acknowledged" | "dropped"): void {
  message.status = status;
  unfinished.delete(message.id);
}

function record(queue: QueueName, body: unknown, delaySeconds = 0): Envelope {
  const id = ++lastId;
  const message: SentMessage = {
    id,
    queue,
    body,
    delaySeconds,
    attempts: 0,
    deadLettered: false,
    status: "waiting",
  };
  noteActivity();
  sent.push(message);
  unfinished.set(id, { message, queue, dueAt: Date.now() + delaySeconds * 1000 });
  return { id, body };
}

function failIfAsked(queue: QueueName): void {
  const failures = sendFailures.get(queue) ?? 0;
  if (failures === 0) return;
  sendFailures.set(queue, failures - 1);
  throw new Error("Queue send failed: Internal Server Error");
}

async function dropIfRefused<T>(
  queue: QueueName,
  envelopes: Envelope[],
  send: () => Promise<T>,
): Promise<T> {
  try {
    for (const { id, body } of envelopes) await keepMessage(id, { queue, body });
    return await send();
  } catch (error) {
    for (const entry of envelopes.flatMap(({ id }) => unfinished.get(id) ?? [])) {
      finish(entry, "dropped");
      await forgetMessage(entry.message.id);
    }
    throw error;
  }
}

/** Changes the binding in place, because the Worker and its objects all hold this one. */
export function watchProducer(name: QueueName): void {
  const queue = bindings[name];
  const [send, sendBatch] = [queue.send.bind(queue), queue.sendBatch.bind(queue)];
  queue.send = async (body, options) => {
    failIfAsked(name);
    const envelope = record(name, body, options?.delaySeconds);
    return dropIfRefused(name, [envelope], () => send(envelope, options));
  };
  queue.sendBatch = async (messages, options) => {
    failIfAsked(name);
    const requests = [...messages].map((request) => ({
      ...request,
      body: record(name, request.body, request.delaySeconds ?? options?.delaySeconds),
    }));
    const envelopes = requests.map(({ body }) => body);
    return dropIfRefused(name, envelopes, () => sendBatch(requests, options));
  };
}

/**
 * Runs the consumer by Cloudflare's rules: the first word on a message stands, and a message
 * without one is retried if the consumer throws. (Miniflare alone would retry the whole batch.)
 */
async function runConsumer(
  queue: QueueConfig,
  deliveries: Delivery[],
  consumer: Consumer,
): Promise<(id: string) => Outcome> {
  const outcomes = new Map<string, Outcome>();
  let ofBatch: Outcome | undefined;
  const decide = (id: string, outcome: Outcome): void => {
    if (!outcomes.has(id)) outcomes.set(id, outcome);
  };
  const batch: MessageBatch = {
    queue: queue.name,
    metadata: { metrics: { backlogCount: 0, backlogBytes: 0 } },
    messages: deliveries.map((delivery) => ({
      ...delivery,
      ack: () => decide(delivery.id, { kind: "ack" }),
      retry: (options) => decide(delivery.id, { kind: "retry", ...options }),
    })),
    ackAll: () => void (ofBatch ??= { kind: "ack" }),
    retryAll: (options) => void (ofBatch ??= { kind: "retry", ...options }),
  };
  try {
    await whileRunning(`the ${queue.binding} consumer`, () => consumer(batch));
  } catch (error) {
    console.error(`The ${queue.binding} consumer threw:`, error);
    ofBatch ??= { kind: "retry" };
  }
  return (id) => outcomes.get(id) ?? ofBatch ?? { kind: "ack" };
}

function conclude(queue: QueueConfig, real: Message, entry: Unfinished, outcome: Outcome): void {
  if (outcome.kind === "ack") return finish(entry, "acknowledged");
  const delaySeconds = outcome.delaySeconds ?? queue.retryDelaySeconds;
  real.retry({ delaySeconds });
  entry.message.status = "waiting";
  if (real.attempts <= queue.maxRetries) {
    entry.dueAt = Date.now() + delaySeconds * 1000;
  } else if (queue.deadLetters) {
    entry.queue = queue.deadLetters;
    entry.message.deadLettered = true;
  } else {
    finish(entry, "dropped");
  }
}

export async function consume(batch: MessageBatch<Envelope>, consumer: Consumer): Promise<void> {
  const queue = queueWhere(({ name }) => name === batch.queue);
  // Polled, because workerd does not let one request resolve a promise of another.
  while (held.has(queue.binding)) await scheduler.wait(HOLD_POLL_MS);

  const live = batch.messages.flatMap((real) => {
    const entry = unfinished.get(real.body.id);
    return entry ? [{ real, entry }] : [];
  });
  if (live.length === 0) return;
  for (const { entry } of live) {
    entry.message.status = "running";
    entry.message.attempts += 1;
  }
  const deliveries = live.map(({ real: { id, timestamp, attempts, body } }) => ({
    id,
    timestamp,
    attempts,
    body: body.body,
  }));
  const outcomeOf = await runConsumer(queue, deliveries, consumer);
  for (const { real, entry } of live) {
    const outcome = outcomeOf(real.id);
    if (outcome.kind === "ack") await forgetMessage(entry.message.id);
    conclude(queue, real, entry, outcome);
  }
}

export async function deliver(
  name: QueueName,
  message: Pick<Delivery, "body" | "attempts">,
  consumer: Consumer,
): Promise<Outcome> {
  const delivery = { ...message, id: crypto.randomUUID(), timestamp: new Date() };
  const queue = queueWhere(({ binding }) => binding === name);
  return (await runConsumer(queue, [delivery], consumer))(delivery.id);
}

export function failSends(queue: QueueName, times: number): void {
  sendFailures.set(queue, times);
}

export function dropWaiting(queues: QueueName[]): void {
  for (const entry of unfinished.values()) {
    if (entry.message.status === "waiting" && queues.includes(entry.queue))
      finish(entry, "dropped");
  }
}

/** What waits in a held queue is left out: it cannot end until the queue is released. */
export function unfinishedMessages(dueBy: number): string[] {
  return [...unfinished.values()]
    .filter(({ queue, dueAt }) => !held.has(queue) && dueAt <= dueBy)
    .map(({ queue, dueAt, message: { status, attempts, body } }) => {
      const dueIn = Math.max(0, Math.ceil((dueAt - Date.now()) / 1000));
      const excerpt = JSON.stringify(body)?.slice(0, 200);
      return `${queue} message ${status} (attempts: ${attempts}, due in ${dueIn} s): ${excerpt}`;
    });
}
