import { z } from "zod";

export const HEALTH_PATH = "/healthz";

export const HealthCheck = z.object({
  group: z.enum(["bindings", "migrations", "secrets", "variables"]),
  name: z.string(),
  /** A `notice` is worth knowing, and leaves the install healthy. */
  status: z.enum(["ok", "notice", "failed"]),
  message: z.string(),
  /** The command that mends it. */
  fix: z.string().nullable(),
});
export type HealthCheck = z.infer<typeof HealthCheck>;

/** The body of both 200 and 503. */
export const Health = z.object({ ok: z.boolean(), checks: z.array(HealthCheck) });
export type Health = z.infer<typeof Health>;
