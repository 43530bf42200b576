import { app } from "./api/app.ts";
import type { QueueMessage } from "./jobs/queues.ts";

export { PullRequest } from "./pull-request/object.ts";
export { SpendLedger } from "./spend/ledger-object.ts";

// Jobs load on first use, so that an isolate which only takes deliveries never evaluates them.
export default {
  fetch: app.fetch,
  queue: async (batch, env) => (await import("./jobs/queues.ts")).consumeBatch(batch, env),
  scheduled: async (tick, env) => (await import("./jobs/cron/tasks.ts")).runCron(tick, env),
} satisfies ExportedHandler<Env, QueueMessage>;
