import { env } from "cloudflare:workers";

import type { QueueConfig, QueueName } from "./protocol.ts";

interface ProbeBindings extends Record<QueueName, Queue> {
  DB: D1Database;
  BUCKET: R2Bucket;
  PULL_REQUESTS: DurableObjectNamespace;
  SPEND_LEDGER: DurableObjectNamespace;
  /** The `PullRequest` objects that have existed: the id as key, the name as metadata. */
  PROBE_OBJECTS: KVNamespace;
  PROBE_CONFIG: { queues: QueueConfig[]; crons: string[] };
  /** If set, a lease that was held when the Worker stopped has run out when it starts again. */
  PROBE_LAPSE_LEASES?: string;
  /** If set, unfinished queue messages are stored in `PROBE_MESSAGES` too. */
  PROBE_KEEP_MESSAGES?: string;
  PROBE_MESSAGES: KVNamespace;
}

// sandbox/worker/options.ts adds the PROBE_ bindings to those of wrangler.toml.
export const bindings = env as unknown as ProbeBindings;
