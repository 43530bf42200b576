import { ZodError } from "zod";

import { type ApiClient, ApiError, createClient } from "../contract/client.ts";
import { describeIssues } from "../contract/describe-issues.ts";
import { Fault, messageOf } from "../platform/fault.ts";
import { MINUTE } from "../platform/time.ts";
import { type Login, readLogin } from "./login-file.ts";

export interface Connection extends Login {
  /** Every failure is thrown with a message that can be shown as it is. */
  call: ApiClient;
}

const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;
const TIMEOUT_MS = 2 * MINUTE;

/** The origin of any address within an install, such as that of a dashboard page. */
export function installUrl(address: string): string {
  const text = address.trim();
  const url = URL.parse(text.includes("://") ? text : `https://${text}`);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new Fault(
      "invalid",
      `"${text}" is not a web address, such as https://winnow.example.com`,
    );
  }
  if (url.protocol === "http:" && !LOOPBACK.test(url.hostname)) {
    throw new Fault("invalid", `${url.origin} would carry the token unencrypted. Use https.`);
  }
  return url.origin;
}

/** `fetch` says only "fetch failed", and keeps the reason in its cause. */
export function unreachable(url: string, error: unknown): Fault {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  const reason = messageOf(cause instanceof AggregateError ? cause.errors[0] : cause);
  return new Fault("upstream", `Cannot reach the install at ${url}: ${reason}`, { cause: error });
}

function explain(url: string, error: unknown): Error {
  if (error instanceof ZodError) {
    const issues = describeIssues(error);
    return new Fault("upstream", `${url} may run another version of Winnow: ${issues}`);
  }
  if (!(error instanceof ApiError)) return unreachable(url, error);
  if (error.status !== 401) return error;
  return new Fault(
    "unauthenticated",
    `${url} refused the token. Make one in Settings, then run: winnow login`,
  );
}

export function connectTo(login: Login): Connection {
  const [url, token] = [installUrl(login.url), login.token.trim()];
  // `fetch` would refuse it too, but would quote it.
  if (!/^[!-~]+$/.test(token)) throw new Fault("invalid", "That is not an API token.");
  const client = createClient(url, { authorization: `Bearer ${token}` });
  return {
    url,
    token,
    call: (endpoint, input, options = { signal: AbortSignal.timeout(TIMEOUT_MS) }) =>
      client(endpoint, input, options).catch((error: unknown) => {
        throw explain(url, error);
      }),
  };
}

/** The install that the environment or `winnow login` names, if any. */
export function findConnection(): Connection | undefined {
  const [url, token] = [process.env.WINNOW_URL?.trim(), process.env.WINNOW_TOKEN?.trim()];
  if (url && token) return connectTo({ url, token });
  const stored = readLogin();
  // A stored token goes only to the install that it was stored for.
  if (url && installUrl(url) !== stored?.url) {
    throw new Fault("unauthenticated", "WINNOW_URL is set, but WINNOW_TOKEN is not.");
  }
  if (stored) return connectTo({ url: stored.url, token: token || stored.token });
  if (token) throw new Fault("invalid", "WINNOW_TOKEN is set, but WINNOW_URL is not.");
  return undefined;
}

export function connect(): Connection {
  const connection = findConnection();
  if (connection) return connection;
  const message = "No install is named. Run winnow login, or set WINNOW_URL and WINNOW_TOKEN.";
  throw new Fault("unauthenticated", message);
}
