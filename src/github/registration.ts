import type { Octokit } from "@octokit/core";
import { z } from "zod";

/** The App as GitHub describes it to its owner. */
export const Registration = z.object({
  id: z.number(),
  slug: z.string(),
  client_id: z.string().optional(),
  html_url: z.url(),
  owner: z.object({ id: z.number(), login: z.string(), type: z.string() }).partial().nullable(),
  permissions: z.record(z.string(), z.string()),
  events: z.array(z.string()),
});
export type Registration = z.infer<typeof Registration>;

export async function readRegistration(app: Octokit): Promise<Registration> {
  return Registration.parse((await app.request("GET /app")).data);
}

export async function readWebhookUrl(app: Octokit): Promise<string | undefined> {
  return (await app.request("GET /app/hook/config")).data.url;
}

/** Where an account's Apps are made and changed. Without `org`, the signed-in person's. */
export function appsPage(webUrl: string, org: string | undefined): string {
  return `${webUrl}${org ? `/organizations/${org}` : ""}/settings/apps`;
}

export function settingsPage(webUrl: string, { owner, slug }: Registration): string {
  return `${appsPage(webUrl, owner?.type === "Organization" ? owner.login : undefined)}/${slug}`;
}

export function installPage(app: Registration): string {
  return `${app.html_url}/installations/new`;
}
