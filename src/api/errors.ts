import type { ErrorBody } from "../contract/endpoint.ts";
import { Fault, type FaultCode } from "../platform/fault.ts";
import type { Log } from "../platform/log.ts";

const STATUS: Record<FaultCode, number> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  not_open: 409,
  too_large: 413,
  over_budget: 429,
  rate_limited: 429,
  upstream: 502,
  misconfigured: 503,
};

/** What a caller may be told. Only a `Fault` was written for them; the rest goes to the log. */
export function explainError(error: unknown, log: Log): ErrorBody["error"] & { status: number } {
  if (error instanceof Fault) {
    const status = STATUS[error.code];
    if (status >= 500) log.error("request.failed", error);
    return { status, code: error.code, message: error.message };
  }
  const reference = crypto.randomUUID();
  log.error("request.failed", error, { reference });
  const message = `The request failed. See /healthz, and ${reference} in the Worker's log.`;
  return { status: 500, code: "internal", message };
}

export function errorResponse(error: unknown, log: Log): Response {
  const { status, ...explanation } = explainError(error, log);
  const headers = new Headers();
  if (status === 401) headers.set("www-authenticate", 'Bearer realm="winnow"');
  if (error instanceof Fault && error.retryAfterSeconds !== undefined) {
    headers.set("retry-after", String(Math.ceil(error.retryAfterSeconds)));
  }
  return Response.json({ error: explanation } satisfies ErrorBody, { status, headers });
}
