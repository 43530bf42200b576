import type { V4WorkerOptionsShape } from "miniflare";

import type { QueueConfig } from "../probe/protocol.ts";

export interface Migration {
  name: string;
  statements: string[];
}

/** What a bundle folder says of itself in `manifest.json`, so that running it needs no wrangler. */
export interface Manifest {
  /** Miniflare's options for the Worker, as wrangler derives them from wrangler.toml. */
  options: V4WorkerOptionsShape;
  queues: QueueConfig[];
  crons: string[];
  migrations: Migration[];
}
