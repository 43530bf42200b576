import type { HealthCheck } from "../../contract/api/health.ts";

export type Verdict = Pick<HealthCheck, "status" | "message" | "fix">;

/** By the name of the check. */
export type Verdicts = Record<string, Verdict>;

export function ok(message: string): Verdict {
  return { status: "ok", message, fix: null };
}

export function notice(message: string, fix: string): Verdict {
  return { status: "notice", message, fix };
}

export function failed(message: string, fix: string): Verdict {
  return { status: "failed", message, fix };
}

/** Serves for variables too: the Worker reads both alike, and a deploy keeps both. */
export function put(name: string): string {
  return `npx wrangler secret put ${name}`;
}
