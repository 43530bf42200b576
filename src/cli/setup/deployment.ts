import { setTimeout as sleep } from "node:timers/promises";

import { z } from "zod";

import type { Health } from "../../contract/api/health.ts";
import { apiUrlOf } from "../../github/host.ts";
import { MINUTE, SECOND } from "../../platform/time.ts";
import { readVariables, SECRET_NAMES } from "../../platform/variables.ts";
import { fetchHealth } from "../doctor/examine.ts";
import type { SetupOptions } from "./options.ts";
import type { Progress } from "./progress.ts";
import { readJson, type Wrangler } from "./wrangler.ts";

/** What each step after the deploy works with. */
export interface Deployment {
  options: SetupOptions;
  wrangler: Wrangler;
  progress: Progress;
  workerUrl: string;
  /** The secrets, and `ADMIN_USER_IDS`, that the Worker had when this run began. */
  alreadySet: Set<string>;
}

const PATIENCE = 2 * MINUTE;

export function githubAddresses({ saved }: Progress): { webUrl: string; apiUrl: string } {
  const variables = readVariables({
    GITHUB_URL: saved.githubUrl,
    GITHUB_API_URL: saved.githubApiUrl,
  });
  return { webUrl: variables.GITHUB_URL, apiUrl: apiUrlOf(variables) };
}

export function passes({ checks }: Health, name: string): boolean {
  return checks.some((check) => check.name === name && check.status === "ok");
}

/** A new address, and a new secret, each take a while to reach all of Cloudflare. */
export async function awaitHealth(
  url: string,
  isReady: (health: Health) => boolean = () => true,
): Promise<Health> {
  const deadline = Date.now() + PATIENCE;
  while (Date.now() < deadline) {
    const health = await fetchHealth(url).catch(() => undefined);
    if (health && isReady(health)) return health;
    await sleep(2 * SECOND);
  }
  return fetchHealth(url);
}

/** Only the Worker sees a value that was set as a plain variable, and only wrangler a brand-new one. */
export async function namesAlreadySet(wrangler: Wrangler, health: Health): Promise<Set<string>> {
  const Secrets = z.array(z.object({ name: z.string() }));
  const listed = await readJson(wrangler, ["secret", "list", "--format", "json"], Secrets);
  const seen = [...SECRET_NAMES, "ADMIN_USER_IDS"].filter((name) => passes(health, name));
  return new Set([...listed.map(({ name }) => name), ...seen]);
}

/** Variables too are stored as secrets: that is wrangler's one way to set a value without a deploy. */
export async function store(wrangler: Wrangler, values: Record<string, string>): Promise<void> {
  if (Object.keys(values).length === 0) return;
  await wrangler(["secret", "bulk"], { input: JSON.stringify(values) });
}
