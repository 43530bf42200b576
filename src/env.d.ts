// The bindings of wrangler.toml. Variables and secrets are read through platform/variables.ts.
declare namespace Cloudflare {
  interface Env {
    DB: D1Database;
    BUCKET: R2Bucket;
    PULL_REQUESTS: DurableObjectNamespace<import("./pulls/object.ts").PullRequest>;
    SPEND_LEDGER: DurableObjectNamespace<import("./spend/ledger-object.ts").SpendLedger>;
    EVENTS: Queue<
      | import("./triggers/webhook/event.ts").EventMessage
      | import("./install/settings/gate-change.ts").GatesMessage
    >;
    REVIEWS: Queue<import("./pulls/run-message.ts").RunMessage>;
    LEARNING: Queue<import("./learning/queue.ts").LearningMessage>;
    DEAD_LETTERS: Queue;
  }
}

interface Env extends Cloudflare.Env {}
