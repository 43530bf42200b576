import { env } from "cloudflare:workers";
import { sql } from "drizzle-orm";
import { integer, sqliteTable } from "drizzle-orm/sqlite-core";
import * as fc from "fast-check";
import { beforeAll, expect, test } from "vitest";

import { openDatabase } from "../../src/platform/database.ts";
import { inMergedRuns } from "../../src/platform/merged-runs.ts";

const db = openDatabase(env.DB);
const table = sqliteTable("samples", { id: integer().notNull(), at: integer().notNull() });
const ROWS = Array.from({ length: 3000 }, (_, id) => ({
  id,
  run: id % 7,
  kind: id % 2,
  at: (id * 37) % 11,
}));

beforeAll(async () => {
  await db.run(sql`create table samples (id integer, run integer, kind integer, at integer)`);
  await db.run(sql`create index samples_by_run on samples (run, kind, at, id)`);
  await db.run(sql`insert into samples
    select value ->> 'id', value ->> 'run', value ->> 'kind', value ->> 'at'
    from json_each(${JSON.stringify(ROWS)})`);
});

const values = (max: number) => fc.array(fc.integer({ min: 0, max }), { maxLength: 4 });

test("a page is what sorting every row would give, through ties, and reads few rows", async () => {
  const merge = fc.record({
    runs: fc.record({ run: values(8), kind: values(1) }),
    direction: fc.constantFrom("asc", "desc"),
    after: fc.option(fc.tuple(fc.nat(11), fc.nat(3000)), { nil: undefined }),
    limit: fc.integer({ min: 1, max: 30 }),
  });
  const property = fc.property(merge, async ({ runs, direction, after, limit }) => {
    const sign = direction === "asc" ? 1 : -1;
    const rank = (at: number, id: number) => sign * (at * 10_000 + id);
    const expected = ROWS.filter(
      ({ run, kind }) => runs.run.includes(run) && runs.kind.includes(kind),
    )
      .filter(({ at, id }) => !after || rank(at, id) > rank(...after))
      .toSorted((a, b) => rank(a.at, a.id) - rank(b.at, b.id))
      .slice(0, limit);

    const page = inMergedRuns({ table, runs, order: ["at", "id"], direction, after, limit });
    const { results, meta } = await db.run(sql`select id from ${table} where ${page}`);
    expect(new Set(results.map((row: any) => row.id))).toEqual(
      new Set(expected.map(({ id }) => id)),
    );
    expect(meta.rows_read).toBeLessThan(10 * (limit + 8));
  });
  await fc.assert(property, { seed: 9, numRuns: 150 });
});
