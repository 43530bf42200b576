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
}

// sandbox/worker/options.ts adds PROBE_OBJECTS and PROBE_CONFIG to those of wrangler.toml.
export const bindings = env as unknown as ProbeBindings;
