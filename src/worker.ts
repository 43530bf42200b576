import type { StoredMessage } from "./admin/queues.ts";
import { app } from "./api/app.ts";

export { PullRequest } from "./pulls/object.ts";
export { SpendLedger } from "./spend/ledger-object.ts";

// Jobs load on first use, so that an isolate which only takes deliveries never evaluates them.
export default {
  fetch: app.fetch,
  queue: async (batch, env) => (await import("./admin/queues.ts")).consumeBatch(batch, env),
  scheduled: async (tick, env) => (await import("./admin/cron/tasks.ts")).runCron(tick, env),
} satisfies ExportedHandler<Env, StoredMessage>;
