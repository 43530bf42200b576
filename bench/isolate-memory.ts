import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

import type { Miniflare } from "miniflare";
import { z } from "zod";

export const MB = 1_000_000;

const HeapUsage = z.object({
  result: z.object({
    totalSize: z.number(),
    embedderHeapUsedSize: z.number(),
    backingStorageSize: z.number(),
  }),
});

/** The most that V8 held for the isolate while `work` ran, uncollected garbage included. */
export async function peakIsolateBytes(
  worker: Miniflare,
  name: string,
  work: () => Promise<unknown>,
): Promise<number> {
  const socket = new WebSocket(new URL(`/core:user:${name}`, await worker.getInspectorURL()));
  await once(socket, "open", { signal: AbortSignal.timeout(10_000) });
  let peak = 0;
  socket.addEventListener("message", ({ data }) => {
    const usage = HeapUsage.safeParse(JSON.parse(String(data))).data?.result;
    if (!usage) return;
    peak = Math.max(peak, usage.totalSize + usage.embedderHeapUsedSize + usage.backingStorageSize);
  });
  let id = 0;
  const sampler = setInterval(() => {
    socket.send(JSON.stringify({ id: (id += 1), method: "Runtime.getHeapUsage" }));
  }, 20);
  try {
    await work();
    await sleep(100);
  } finally {
    clearInterval(sampler);
    socket.close();
  }
  if (peak === 0) throw new Error("workerd's inspector reported no heap usage.");
  return peak;
}
