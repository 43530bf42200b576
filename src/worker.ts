import { app } from "./api/app.ts";
import { runCron } from "./jobs/cron/tasks.ts";
import { consumeBatch, type QueueMessage } from "./jobs/queues.ts";

export { PullRequest } from "./pull-request/object.ts";
export { SpendLedger } from "./spend/ledger-object.ts";

export default {
  fetch: app.fetch,
  queue: consumeBatch,
  scheduled: runCron,
} satisfies ExportedHandler<Env, QueueMessage>;
