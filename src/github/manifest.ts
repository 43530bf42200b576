import type { Octokit } from "@octokit/core";
import { z } from "zod";

import type { SecretName } from "../platform/variables.ts";
import { hasStatus } from "./fault.ts";
import { Registration } from "./registration.ts";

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

interface CreatedApp {
  app: Registration;
  secrets: Record<string, string>;
}

/** Fetches the credentials of an App made from a manifest. Undefined if the code is spent or old. */
export async function redeemManifestCode(
  api: Octokit,
  code: string,
): Promise<CreatedApp | undefined> {
  try {
    const { data } = await api.request("POST /app-manifests/{code}/conversions", { code });
    const { pem, client_secret, webhook_secret, ...app } = Conversion.parse(data);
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
