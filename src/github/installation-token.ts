import type { Octokit } from "@octokit/core";

import { MINUTE, SECOND } from "../platform/time.ts";
import { asFault, hasStatus } from "./fault.ts";

interface Token {
  value: string;
  issuedAt: number;
  expiresAt: number;
}

const RENEW_BEFORE = 5 * MINUTE;
/** A new token takes a moment to reach all of GitHub's servers, which answer 401 until then. */
const REPLICATION = 5 * SECOND;

async function issueToken(app: Octokit, installationId: number): Promise<Token> {
  const { data } = await app.request("POST /app/installations/{installation_id}/access_tokens", {
    installation_id: installationId,
  });
  return { value: data.token, issuedAt: Date.now(), expiresAt: Date.parse(data.expires_at) };
}

/**
 * Makes `api` act as one installation. Only a token that has arrived is shared between requests.
 * Octokit's own strategy also shares the promise of one, which workerd never settles if the
 * request that began it is cancelled, so that every later call in the isolate would wait for good.
 */
export function actAsInstallation(api: Octokit, app: Octokit, installationId: number): void {
  let held: Token | undefined;

  async function currentToken(): Promise<Token> {
    if (!held || held.expiresAt - RENEW_BEFORE < Date.now()) {
      held = await issueToken(app, installationId);
    }
    return held;
  }

  api.hook.wrap("request", async (request, options) => {
    const token = await currentToken();
    options.headers.authorization = `token ${token.value}`;
    for (;;) {
      try {
        return await request(options);
      } catch (error) {
        if (!hasStatus(asFault(error), 401)) throw error;
        if (Date.now() - token.issuedAt >= REPLICATION) {
          // It was revoked, and the next request may be given a good one.
          if (held === token) held = undefined;
          throw error;
        }
        await new Promise((resolve) => setTimeout(resolve, SECOND));
      }
    }
  });
}
