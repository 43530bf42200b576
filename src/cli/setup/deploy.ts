import { readFileSync } from "node:fs";
import { join } from "node:path";

import { parse } from "smol-toml";
import { z } from "zod";

import { Fault } from "../../platform/fault.ts";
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
  const deployed = records.findLast(({ type, version_id }) => type === "deploy" && version_id);
  // When one of its questions is declined, wrangler exits with 0 all the same.
  if (!deployed) {
    const state = isUpgrade ? " The migrations are applied, and the earlier Worker runs on." : "";
    throw new Fault(
      "conflict",
      `wrangler deployed nothing. If it asked whether to continue, run this again and answer yes.${state}`,
    );
  }
  if (!isUpgrade) await migrate(wrangler);
  return deployed.targets?.find((target) => /^https?:/.test(target));
}
