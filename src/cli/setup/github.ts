import { Octokit } from "@octokit/core";
import { z } from "zod";

import { asFault, hasStatus } from "../../github/fault.ts";
import { Registration } from "../../github/registration.ts";
import { PayloadUser } from "../../github/user.ts";
import { Fault } from "../../platform/fault.ts";
import { MINUTE } from "../../platform/time.ts";
import type { SecretName } from "../../platform/variables.ts";

// What setup asks of GitHub. Neither request needs a token.

export const APP_SECRET_NAMES = [
  "GITHUB_APP_ID",
  "GITHUB_PRIVATE_KEY",
  "GITHUB_WEBHOOK_SECRET",
  "GITHUB_CLIENT_ID",
  "GITHUB_CLIENT_SECRET",
] as const satisfies SecretName[];

const Conversion = Registration.extend({
  pem: z.string(),
  client_id: z.string(),
  client_secret: z.string(),
  webhook_secret: z.string().nullable(),
});

export interface CreatedApp {
  app: Registration;
  secrets: Record<string, string>;
}

async function request(apiUrl: string, route: string, values: object): Promise<unknown> {
  const api = new Octokit({ baseUrl: apiUrl, userAgent: "winnow" });
  try {
    const signal = AbortSignal.timeout(MINUTE);
    return (await api.request(route, { ...values, request: { signal } })).data;
  } catch (error) {
    throw asFault(error);
  }
}

/** Undefined when the code has expired or was used. */
export async function redeemCode(apiUrl: string, code: string): Promise<CreatedApp | undefined> {
  try {
    const answer = await request(apiUrl, "POST /app-manifests/{code}/conversions", { code });
    const { pem, client_secret, webhook_secret, ...app } = Conversion.parse(answer);
    const secrets = {
      GITHUB_APP_ID: String(app.id),
      GITHUB_PRIVATE_KEY: pem,
      GITHUB_CLIENT_ID: app.client_id,
      GITHUB_CLIENT_SECRET: client_secret,
      ...(webhook_secret && { GITHUB_WEBHOOK_SECRET: webhook_secret }),
    };
    return { app, secrets };
  } catch (error) {
    if (hasStatus(error, 404)) return undefined;
    throw error;
  }
}

export async function personId(apiUrl: string, login: string): Promise<number> {
  const profile = await request(apiUrl, "GET /users/{login}", { login }).catch((cause: unknown) => {
    if (!hasStatus(cause, 401, 403, 404)) throw cause;
    // A private Enterprise Server, or a managed user, shows no profile to a stranger.
    const advice = "Check the login, or pass the numeric id with --admin-id.";
    throw new Fault("not_found", `GitHub shows no user ${login}. ${advice}`, { cause });
  });
  if (z.object({ type: z.literal("User") }).safeParse(profile).success) {
    return PayloadUser.parse(profile).id;
  }
  throw new Fault("invalid", `${login} is not a person, and could never sign in.`);
}
