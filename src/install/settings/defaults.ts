import { GUIDANCE_BUDGET_CHARS } from "../../contract/guidance.ts";
import type { Settings } from "../../contract/settings.ts";

const CURRENT_SONNET = "claude-sonnet-5-6";

export const DEFAULT_SETTINGS: Settings = {
  access: { allowlist: [], writers: true, review_authors: [], gate_exempt: [] },
  budget: {
    enabled: true,
    monthly_usd: 200,
    daily_usd: 40,
    repository_monthly_usd: null,
    run_usd: 3,
    max_reviews_per_pull_request: 20,
    shared_drafts: true,
  },
  pacer: { push_seconds: 120, mention_seconds: 30, write_seconds: 1 },
  models: {
    reviewer: CURRENT_SONNET,
    judge: CURRENT_SONNET,
    drafter: CURRENT_SONNET,
    // What one model refuses, another often answers. This one needs no data-retention agreement.
    fallback: "claude-sonnet-5-5",
    max_tokens: 64_000,
  },
  prices: {},
  limits: { max_changed_lines: 20_000, guidance_chars: GUIDANCE_BUDGET_CHARS },
  // Cloudflare stops a consumer at 15 minutes, so the lease outlasts any that is still alive.
  jobs: { call_cutoff_seconds: 420, abort_seconds: 780, lease_seconds: 960, retry_seconds: 30 },
  skills: { enabled: false, max_skills_tokens: 8000, loading: "inline", paths: [] },
  repository_defaults: {
    mode: "auto",
    publish: "inline",
    gate: "advisory",
    reviewPushes: true,
    replies: true,
    skipLabels: ["no-review"],
    minSeverity: "nit",
    maxFindings: 12,
    effort: "auto",
    language: "English",
    agentFiles: false,
    learningAttribution: false,
    shareMemory: true,
  },
};
