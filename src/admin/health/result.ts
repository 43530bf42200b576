import type { HealthCheck } from "../../contract/api/health.ts";

export type CheckResult = Pick<HealthCheck, "status" | "message" | "fix">;

/** By the name of the check. */
export type CheckResults = Record<string, CheckResult>;

export function ok(message: string): CheckResult {
  return { status: "ok", message, fix: null };
}

export function notice(message: string, fix: string): CheckResult {
  return { status: "notice", message, fix };
}

export function failed(message: string, fix: string): CheckResult {
  return { status: "failed", message, fix };
}

/** Serves for variables too: the Worker reads both alike, and a deploy keeps both. */
export function put(name: string): string {
  return `npx wrangler secret put ${name}`;
}
