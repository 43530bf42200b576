import { APIError } from "@anthropic-ai/sdk";

import { messageOf } from "../platform/fault.ts";

export interface CallFailure {
  kind: "failed";
  /** `invalid`: this request will never succeed. `transient`: another attempt may. */
  cause: "key_rejected" | "provider_limit" | "invalid" | "transient";
  /** False only when the provider turned the request away before the model ran. */
  mayBeBilled: boolean;
  detail: string;
  retryAfterSeconds?: number;
}

/** The caller or a proxy gave up waiting, and the model may have carried on. */
const TIMED_OUT = new Set([408, 499, 504]);
const WORTH_RETRYING = new Set([408, 409, 429, 499]);
/** A limit that the account set itself is a plain 400, known only by its wording. */
const OWN_LIMIT = /usage limit|spend limit|credit balance/i;
const MAX_DETAIL_CHARS = 300;
const MAX_RETRY_AFTER_SECONDS = 3600;

function causeOf(error: APIError, status: number): CallFailure["cause"] {
  if (status === 401) return "key_rejected";
  if (status === 402 || error.errorCode === "enforced_spend_limit_reached") return "provider_limit";
  if (status === 400 && OWN_LIMIT.test(error.apiMessage ?? "")) return "provider_limit";
  return status >= 500 || WORTH_RETRYING.has(status) ? "transient" : "invalid";
}

function retryAfterOf(error: APIError): number | undefined {
  const seconds = Number.parseFloat(error.headers?.get("retry-after") ?? "");
  return seconds >= 0 ? Math.min(seconds, MAX_RETRY_AFTER_SECONDS) : undefined;
}

export function classifyFailure(error: unknown, apiKey: string): CallFailure {
  const detail = messageOf(error).replaceAll(apiKey, "[key]").slice(0, MAX_DETAIL_CHARS);
  // No status: the connection failed, or the stream broke after its 200.
  if (!(error instanceof APIError) || error.status === undefined) {
    return { kind: "failed", cause: "transient", mayBeBilled: true, detail };
  }
  // A 5xx without the API's own error body comes from a proxy, which knows nothing of billing.
  const fromProxy = error.status >= 500 && error.type === null;
  return {
    kind: "failed",
    cause: causeOf(error, error.status),
    mayBeBilled: fromProxy || TIMED_OUT.has(error.status),
    detail,
    retryAfterSeconds: retryAfterOf(error),
  };
}
