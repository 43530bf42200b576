// Nobody can sign in yet, so setup's settings go past the API, straight to D1.
import { z } from "zod";

import { readJson, type Wrangler } from "./wrangler.ts";

const Answer = z.tuple([z.object({ results: z.array(z.unknown()) })]);

/** wrangler binds no parameters, so `sql` may hold nothing that a person typed but numbers. */
export async function execute(wrangler: Wrangler, sql: string): Promise<unknown[]> {
  const args = ["d1", "execute", "DB", "--remote", "--json", "--command", sql];
  const [{ results }] = await readJson(wrangler, args, Answer);
  return results;
}

export async function storeSetting(
  wrangler: Wrangler,
  key: `${string}.${string}`,
  value: boolean | number[],
): Promise<void> {
  const row = `('${key}', '${JSON.stringify(value)}')`;
  await execute(wrangler, `insert or replace into settings (key, value) values ${row}`);
}

/** Keeps the ids that the list has already. */
export async function addToList(
  wrangler: Wrangler,
  key: `access.${string}`,
  ids: number[],
): Promise<void> {
  const sql = `select item.value as id from settings, json_each(settings.value) as item where settings.key = '${key}'`;
  const stored = z.array(z.object({ id: z.number() })).parse(await execute(wrangler, sql));
  await storeSetting(wrangler, key, [...new Set([...stored.map(({ id }) => id), ...ids])]);
}
