import { createHash } from "node:crypto";

import { z } from "zod";

import { Fault, messageOf } from "../platform/fault.ts";
import { SECOND } from "../platform/time.ts";
import { PayloadUser, type User } from "./user.ts";

export interface OAuthApp {
  webUrl: string;
  apiUrl: string;
  clientId: string;
  clientSecret: string;
  redirectUri: string;
}

// GitHub reports a refused exchange in a 200.
const Exchange = z.union([z.object({ access_token: z.string() }), z.object({ error: z.string() })]);

const OPERATOR_ERRORS: Record<string, string> = {
  incorrect_client_credentials:
    "GitHub rejects GITHUB_CLIENT_ID or GITHUB_CLIENT_SECRET. Run: winnow setup",
  redirect_uri_mismatch: "This address's /auth/callback is not a callback URL of the GitHub App.",
};

export function authorizeUrl(app: OAuthApp, attempt: { state: string; verifier: string }): string {
  const query = new URLSearchParams({
    client_id: app.clientId,
    redirect_uri: app.redirectUri,
    state: attempt.state,
    code_challenge: createHash("sha256").update(attempt.verifier).digest("base64url"),
    code_challenge_method: "S256",
  });
  return `${app.webUrl}/login/oauth/authorize?${query.toString()}`;
}

async function askGitHub<Answer extends z.ZodType>(
  answer: Answer,
  url: string,
  init: { method: string; headers?: Record<string, string>; body?: URLSearchParams },
): Promise<z.output<Answer>> {
  try {
    const response = await fetch(url, {
      ...init,
      headers: { accept: "application/json", "user-agent": "winnow", ...init.headers },
      signal: AbortSignal.timeout(30 * SECOND),
    });
    if (!response.ok) throw new Error(`it answered ${response.status}`);
    return answer.parse(await response.json());
  } catch (cause) {
    const message = `GitHub could not complete the sign-in: ${messageOf(cause)}`;
    throw new Fault("upstream", message, { cause });
  }
}

/** The user's GitHub token answers this one question, and is then dropped. */
export async function identify(app: OAuthApp, code: string, verifier: string): Promise<User> {
  const exchange = await askGitHub(Exchange, `${app.webUrl}/login/oauth/access_token`, {
    method: "POST",
    body: new URLSearchParams({
      client_id: app.clientId,
      client_secret: app.clientSecret,
      redirect_uri: app.redirectUri,
      code,
      code_verifier: verifier,
    }),
  });
  if ("error" in exchange) {
    const advice = OPERATOR_ERRORS[exchange.error];
    if (advice) throw new Fault("misconfigured", advice);
    throw new Fault(
      "unauthenticated",
      `GitHub refused the sign-in (${exchange.error}). Try again.`,
    );
  }
  return askGitHub(PayloadUser, `${app.apiUrl}/user`, {
    method: "GET",
    headers: { authorization: `Bearer ${exchange.access_token}` },
  });
}
