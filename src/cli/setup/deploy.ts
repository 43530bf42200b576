import { readFileSync } from "node:fs";
import { join } from "node:path";

import { parse } from "smol-toml";
import { z } from "zod";

import { packageRoot } from "../package-root.ts";
import { tell } from "../terminal.ts";
import { readJson, type Wrangler } from "./wrangler.ts";

const Config = z.object({
  name: z.string(),
  d1_databases: z.tuple([z.object({ database_name: z.string() })]),
});

/** Read from `wrangler.toml`, where a second install in one account changes them. */
export function deployedNames(): { worker: string; database: string } {
  const config = Config.parse(parse(readFileSync(join(packageRoot(), "wrangler.toml"), "utf8")));
  return { worker: config.name, database: config.d1_databases[0].database_name };
}

async function migrate(wrangler: Wrangler): Promise<void> {
  tell("Applying migrations…");
  await wrangler(["d1", "migrations", "apply", "DB", "--remote", "--force"]);
}

/**
 * An upgrade migrates first, so that new code never meets old tables. A first install cannot:
 * the deploy is what creates its database. Returns the Worker's `workers.dev` address, if any.
 */
export async function deploy(wrangler: Wrangler): Promise<string | undefined> {
  const Databases = z.array(z.object({ name: z.string() }));
  const databases = await readJson(wrangler, ["d1", "list", "--json"], Databases);
  const { database } = deployedNames();
  const isUpgrade = databases.some(({ name }) => name === database);

  if (isUpgrade) await migrate(wrangler);
  tell("Deploying the Worker…");
  const { records } = await wrangler(["deploy"], { isShown: true });
  if (!isUpgrade) await migrate(wrangler);
  return records.flatMap(({ targets }) => targets ?? []).find((target) => /^https?:/.test(target));
}
