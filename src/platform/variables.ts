import { z } from "zod";

import { describeIssues } from "../contract/describe-issues.ts";
import { Fault } from "./fault.ts";

const list = z.string().transform((text) => text.split(/[\s,]+/).filter(Boolean));
const accountIds = list
  .pipe(z.array(z.string().regex(/^\d+$/, "must be numeric GitHub user ids, not logins")))
  .transform((ids) => ids.map(Number));

/** An address that paths are appended to. */
export const BaseUrl = z
  .url({ protocol: /^https?$/, error: "must be an address that starts with https://" })
  .transform((url) => url.replace(/\/+$/, ""));

export const Variables = z.object({
  DRY_RUN: z.stringbool().default(true),
  ADMIN_USER_IDS: accountIds.default([]),
  /** Empty serves every account that has installed the App. */
  ALLOWED_OWNER_IDS: accountIds.default([]),
  MENTION_HANDLES: list
    .transform((names) => names.map((name) => name.replace(/^@/, "")))
    .optional(),
  RULE_SUGGEST_MIN: z.coerce.number().int().min(1).default(3),
  REVIEW_LEARNING_ATTRIBUTION: z.stringbool().default(false),
  GITHUB_URL: BaseUrl.default("https://github.com"),
  GITHUB_API_URL: BaseUrl.optional(),
  ANTHROPIC_BASE_URL: BaseUrl.optional(),
});
export type Variables = z.infer<typeof Variables>;

export const SECRET_NAMES = [
  "GITHUB_APP_ID",
  "GITHUB_PRIVATE_KEY",
  "GITHUB_WEBHOOK_SECRET",
  "GITHUB_CLIENT_ID",
  "GITHUB_CLIENT_SECRET",
  "ANTHROPIC_API_KEY",
  "APP_SECRET",
] as const;
export type SecretName = (typeof SECRET_NAMES)[number];

/** A blank value counts as unset. */
function textOf(env: object, name: string): string | undefined {
  const value: unknown = Reflect.get(env, name);
  const isScalar =
    typeof value === "string" || typeof value === "number" || typeof value === "boolean";
  return (isScalar && String(value).trim()) || undefined;
}

export function readVariables(env: object): Variables {
  const names = Object.keys(Variables.shape);
  const result = Variables.safeParse(
    Object.fromEntries(names.map((name) => [name, textOf(env, name)])),
  );
  if (!result.success) throw new Fault("misconfigured", describeIssues(result.error));
  return result.data;
}

export function readSecret(env: object, name: SecretName): string | undefined {
  return textOf(env, name);
}

export function requireSecret(env: object, name: SecretName): string {
  const value = readSecret(env, name);
  if (value) return value;
  throw new Fault("misconfigured", `${name} is not set. Run: npx wrangler secret put ${name}`);
}

/** What must never appear in a post. The two ids are public, and would match ordinary numbers. */
export function secretValues(env: object): string[] {
  return SECRET_NAMES.filter((name) => !name.endsWith("_ID")).flatMap(
    (name) => readSecret(env, name) ?? [],
  );
}
