import { Buffer } from "node:buffer";

import { APIError } from "@anthropic-ai/sdk";
import type { Message } from "@anthropic-ai/sdk/resources/messages";

import { messageOf } from "../platform/fault.ts";

export interface CallFailure {
  kind: "failed";
  /** `invalid`: this request will never succeed. `transient`: another attempt may. */
  cause: "key_rejected" | "provider_limit" | "invalid" | "transient";
  /** False only when the request never arrived, or was turned away before the model ran. */
  mayBeBilled: boolean;
  /** The most that it can have used, if the provider itself ended its answer part of the way. */
  usage?: Message["usage"];
  /** Only the place that the call came from was refused, so calls from elsewhere may pass. */
  isRegional?: boolean;
  detail: string;
  retryAfterSeconds?: number;
}

/** The caller or a proxy gave up waiting, and the model may have carried on. */
const TIMED_OUT = new Set([408, 499, 504]);
const WORTH_RETRYING = new Set([408, 409, 429, 499]);
/** A limit that the account set itself is a plain 400, known only by its wording. */
const OWN_LIMIT = /usage limit|spend limit|credit balance/i;
/** Anthropic's edge turns away a caller in a country that it does not serve, before the API is asked. */
const UNSUPPORTED_REGION = /request not allowed|\b(?:region|country|territory)\b/i;
const REGION_ADVICE =
  " Anthropic does not serve the region that this call came from. A Worker runs near its caller, " +
  "so if your team is in a supported one, set [placement] in wrangler.toml to a region there.";
/** Node's codes for a connection that never opened. */
const NEVER_OPENED = new Set(["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "UND_ERR_CONNECT_TIMEOUT"]);
/** Cloudflare answers for an origin that it could not reach: refused, no route, TLS twice, DNS. */
const NEVER_REACHED = new Set([521, 523, 525, 526, 530]);
/** Without 30-day data retention, every request to these is a 400. */
const NEEDS_RETENTION = /^claude-opus-5-6\b/;
const MAX_CAUSES = 5;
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

function wasNeverSent(error: unknown, depth = 0): boolean {
  if (!(error instanceof Error) || depth > MAX_CAUSES) return false;
  if ("code" in error && NEVER_OPENED.has(String(error.code))) return true;
  return wasNeverSent(error.cause, depth + 1);
}

/** What an operator can do about it, where Anthropic's own message may not say. */
function adviceOn(status: number, model: string): string {
  const otherwise = "choose another model in the `models` settings.";
  if (status === 404) return ` If this account cannot use \`${model}\`, ${otherwise}`;
  if (status !== 400 || !NEEDS_RETENTION.test(model)) return "";
  return ` \`${model}\` needs 30-day data retention. If the Anthropic account lacks that, turn it on or ${otherwise}`;
}

/**
 * No token is shorter than a byte, and a signature is its thinking, encrypted. Thinking that has no
 * signature yet has arrived as nothing, so it cannot be bounded.
 */
function usageBound({ usage, content }: Message): Message["usage"] | undefined {
  if (content.some((block) => block.type === "thinking" && !block.signature)) return undefined;
  return {
    ...usage,
    output_tokens: usage.output_tokens + Buffer.byteLength(JSON.stringify(content)),
  };
}

/** `arrived` is the answer so far, if its stream had begun. */
export function classifyFailure(
  error: unknown,
  apiKey: string,
  model: string,
  arrived?: Message,
): CallFailure {
  const detail = messageOf(error).replaceAll(apiKey, "[key]").slice(0, MAX_DETAIL_CHARS);
  // A type and no status: the provider sent an error event after its 200, so the model has stopped.
  if (error instanceof APIError && error.status === undefined && error.type !== null) {
    const usage = arrived && usageBound(arrived);
    return { kind: "failed", cause: "transient", mayBeBilled: !!arrived, usage, detail };
  }
  // The connection failed or broke, and the model may have carried on.
  if (!(error instanceof APIError) || error.status === undefined) {
    return { kind: "failed", cause: "transient", mayBeBilled: !wasNeverSent(error), detail };
  }
  if (error.status === 403 && UNSUPPORTED_REGION.test(detail)) {
    const failure = { kind: "failed", cause: "transient", mayBeBilled: false } as const;
    return { ...failure, isRegional: true, detail: detail + REGION_ADVICE };
  }
  // A 5xx without the API's own error body comes from a proxy, which knows nothing of billing.
  const fromProxy = error.status >= 500 && error.type === null && !NEVER_REACHED.has(error.status);
  return {
    kind: "failed",
    cause: causeOf(error, error.status),
    mayBeBilled: fromProxy || TIMED_OUT.has(error.status),
    detail: detail + adviceOn(error.status, model),
    retryAfterSeconds: retryAfterOf(error),
  };
}
