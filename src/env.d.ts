// The bindings of wrangler.toml. Variables and secrets are read through platform/variables.ts.
declare namespace Cloudflare {
  interface Env {
    DB: D1Database;
    BUCKET: R2Bucket;
    PULL_REQUESTS: DurableObjectNamespace<import("./pull-request/object.ts").PullRequest>;
    SPEND_LEDGER: DurableObjectNamespace<import("./spend/ledger-object.ts").SpendLedger>;
    EVENTS: Queue<import("./webhook/event.ts").EventMessage>;
    REVIEWS: Queue<import("./pull-request/run-message.ts").RunMessage>;
    LEARNING: Queue<import("./jobs/learning-queue.ts").LearningMessage>;
    DEAD_LETTERS: Queue;
  }
}

interface Env extends Cloudflare.Env {}
