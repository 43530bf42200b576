// A local queue lives in memory, whereas Cloudflare's outlasts the Worker. With PROBE_KEEP_MESSAGES,
// each message is also stored until it is finished, and is sent again after a restart.
import { bindings } from "./bindings.workerd.ts";
import type { QueueName } from "./protocol.ts";

interface Kept {
  queue: QueueName;
  body: unknown;
}

let start: string | undefined;

/** Ids begin again with each start. Randomness is not available while a module loads. */
function keyOf(id: number): string {
  start ??= `${Date.now()}-${crypto.randomUUID()}`;
  return `${start}/${String(id).padStart(9, "0")}`;
}

export async function keepMessage(id: number, message: Kept): Promise<void> {
  if (!bindings.PROBE_KEEP_MESSAGES) return;
  await bindings.PROBE_MESSAGES.put(keyOf(id), JSON.stringify(message));
}

export async function forgetMessage(id: number): Promise<void> {
  if (bindings.PROBE_KEEP_MESSAGES) await bindings.PROBE_MESSAGES.delete(keyOf(id));
}

/** Oldest first, and without their delay. */
export async function resendKeptMessages(cursor?: string): Promise<void> {
  const page = await bindings.PROBE_MESSAGES.list({ cursor });
  for (const { name } of page.keys) {
    if (start !== undefined && name.startsWith(start)) continue;
    const kept = await bindings.PROBE_MESSAGES.get<Kept>(name, "json");
    if (kept) await bindings[kept.queue].send(kept.body);
    await bindings.PROBE_MESSAGES.delete(name);
  }
  if (!page.list_complete) await resendKeptMessages(page.cursor);
}
