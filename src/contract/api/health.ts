import { z } from "zod";

import { endpoint, NoInput } from "../endpoint.ts";

export const HEALTH_PATH = "/healthz";
export const WEBHOOK_PATH = "/webhooks/github";

export const HealthCheck = z.object({
  /** `/healthz` reports all that needs no outside service. `access` is what `winnow doctor` finds from outside. */
  group: z.enum([
    "bindings",
    "migrations",
    "secrets",
    "variables",
    "github",
    "model",
    "jobs",
    "access",
  ]),
  name: z.string(),
  /** A `notice` is worth knowing, and leaves the install healthy. */
  status: z.enum(["ok", "notice", "failed"]),
  message: z.string(),
  /** The command or step that mends it. */
  fix: z.string().nullable(),
});
export type HealthCheck = z.infer<typeof HealthCheck>;

/** The body of both 200 and 503. */
export const Health = z.object({ ok: z.boolean(), checks: z.array(HealthCheck) });
export type Health = z.infer<typeof Health>;

export function healthOf(checks: HealthCheck[]): Health {
  return { ok: checks.every(({ status }) => status !== "failed"), checks };
}

export const diagnose = endpoint({
  method: "GET",
  path: "/doctor",
  summary: "Check the install end to end, with GitHub and the model provider. It spends nothing",
  input: NoInput,
  output: Health,
});
