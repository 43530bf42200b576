import { env } from "cloudflare:workers";

import type { QueueConfig, QueueName } from "./protocol.ts";

interface ProbeBindings extends Record<QueueName, Queue> {
  DB: D1Database;
  PULL_REQUESTS: DurableObjectNamespace;
  /** The `PullRequest` objects that have existed: the id as key, the name as metadata. */
  PROBE_OBJECTS: KVNamespace;
  PROBE_CONFIG: { queues: QueueConfig[]; crons: string[] };
}

// sandbox/worker/options.ts adds the two PROBE_ bindings to those of wrangler.toml.
export const bindings = env as unknown as ProbeBindings;
