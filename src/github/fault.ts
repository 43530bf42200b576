import { RequestError } from "@octokit/request-error";

import { Fault, messageOf } from "../platform/fault.ts";
import { shorten } from "../platform/text/lines.ts";
import { SECOND } from "../platform/time.ts";

const DEFAULT_WAIT_SECONDS = 60;

/** How long GitHub wants us to wait, or undefined if this is not a rate limit. */
function waitSeconds({ status, response, message }: RequestError): number | undefined {
  if (status !== 403 && status !== 429) return undefined;
  const headers = response?.headers ?? {};
  const told = Number(headers["retry-after"]);
  if (Number.isFinite(told)) return told;
  if (headers["x-ratelimit-remaining"] === "0") {
    const untilReset = Number(headers["x-ratelimit-reset"]) - Date.now() / SECOND;
    return Math.max(1, Math.ceil(untilReset)) || DEFAULT_WAIT_SECONDS;
  }
  return status === 429 || /rate limit/i.test(message) ? DEFAULT_WAIT_SECONDS : undefined;
}

export class GitHubFault extends Fault {
  readonly status: number;

  constructor(error: RequestError) {
    const retryAfterSeconds = waitSeconds(error);
    // A rate limit that asks for no wait will not be mended by waiting.
    const isOutage = error.status >= 500 || (retryAfterSeconds ?? 0) > 0;
    super(
      retryAfterSeconds === undefined ? "upstream" : "rate_limited",
      `GitHub answered ${error.status}: ${shorten(error.message, 500)}`,
      { cause: error, retryAfterSeconds, outage: isOutage ? "github" : undefined },
    );
    this.status = error.status;
  }
}

export function asFault(error: unknown): Fault {
  if (error instanceof Fault) return error;
  if (error instanceof RequestError) return new GitHubFault(error);
  return new Fault("upstream", `GitHub could not be reached: ${messageOf(error)}`, {
    cause: error,
    outage: "github",
  });
}

/** A rate limit can be a 403 too, and never counts as one here. */
export function hasStatus(error: unknown, ...statuses: number[]): error is GitHubFault {
  return (
    error instanceof GitHubFault && error.code !== "rate_limited" && statuses.includes(error.status)
  );
}
