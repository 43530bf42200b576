import { createHmac, randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import type { Delivery, State, WebhookEvent } from "./records.ts";
import { APP_ID, timestamp } from "./store.ts";

const DEADLINE_MS = 10_000;
// Odd and above 2^53, so a client that reads ids as doubles asks for one that does not exist.
const FIRST_DELIVERY_ID = 3_800_000_000_000_000_001n;

export interface Webhooks {
  url: string | null;
  /** Sends, holds, fails or forgets a new event, as the delivery mode says. */
  emit(event: Omit<WebhookEvent, "guid">, payload: object): void;
  send(event: WebhookEvent, redelivery: boolean): void;
  payload(guid: string): string;
  /** Resolves once what was queued so far has been tried. */
  flushed(): Promise<void>;
  idle(): Promise<void>;
  stop(): Promise<void>;
}

/** Deliveries go out one at a time, in order, and are never retried. */
export function createWebhooks(stateDir: string, state: State, save: () => void): Webhooks {
  const folder = join(stateDir, "payloads");
  mkdirSync(folder, { recursive: true });
  const stopping = new AbortController();
  let queue = Promise.resolve();

  function record(event: WebhookEvent, outcome: Pick<Delivery, "redelivery" | "statusCode">): void {
    const id = String(FIRST_DELIVERY_ID + 2n * BigInt(state.deliveries.length));
    state.deliveries.push({ ...event, ...outcome, id, deliveredAt: timestamp() });
    save();
  }

  async function post({ guid, event }: WebhookEvent): Promise<number> {
    if (!webhooks.url) return 0;
    const body = webhooks.payload(guid);
    const signature = createHmac("sha256", state.app.credentials.webhookSecret)
      .update(body)
      .digest("hex");
    try {
      const response = await fetch(webhooks.url, {
        method: "POST",
        body,
        redirect: "manual",
        signal: AbortSignal.any([stopping.signal, AbortSignal.timeout(DEADLINE_MS)]),
        headers: {
          "content-type": "application/json",
          "user-agent": "GitHub-Hookshot/stand-in",
          "x-github-delivery": guid,
          "x-github-event": event,
          "x-github-hook-id": "1",
          "x-github-hook-installation-target-id": String(APP_ID),
          "x-github-hook-installation-target-type": "integration",
          "x-hub-signature-256": `sha256=${signature}`,
        },
      });
      await response.arrayBuffer();
      return response.status;
    } catch {
      return 0;
    }
  }

  const webhooks: Webhooks = {
    url: null,
    emit(details, payload) {
      if (state.deliveryMode === "off" || !webhooks.url) return;
      const event = { ...details, guid: randomUUID() };
      writeFileSync(join(folder, `${event.guid}.json`), JSON.stringify(payload));
      if (state.deliveryMode === "hold") state.held.push(event);
      else if (state.deliveryMode === "fail") record(event, { redelivery: false, statusCode: 0 });
      else webhooks.send(event, false);
    },
    send(event, redelivery) {
      if (stopping.signal.aborted) return;
      queue = queue.then(async () => record(event, { redelivery, statusCode: await post(event) }));
    },
    payload: (guid) => readFileSync(join(folder, `${guid}.json`), "utf8"),
    flushed: () => queue,
    async idle() {
      for (let seen; seen !== queue; await seen) seen = queue;
    },
    stop() {
      stopping.abort();
      return queue;
    },
  };
  return webhooks;
}
