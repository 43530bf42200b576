import type { Miniflare } from "miniflare";

import type { Migration } from "./manifest.ts";

export type Database = Awaited<ReturnType<Miniflare["getD1Database"]>>;

// The table in which `wrangler d1 migrations apply` records its work.
const CREATE_RECORD = `CREATE TABLE IF NOT EXISTS d1_migrations (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT UNIQUE,
  applied_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL
)`;

/** Applies each migration that the database has not had, in a transaction of its own. */
export async function migrate(db: Database, migrations: Migration[]): Promise<void> {
  await db.prepare(CREATE_RECORD).run();
  const { results } = await db.prepare("SELECT name FROM d1_migrations").all<{ name: string }>();
  const applied = new Set(results.map(({ name }) => name));
  for (const { name, statements } of migrations.filter(({ name }) => !applied.has(name))) {
    await db.batch([
      // As one text, since each `prepare` is a blocking round trip to workerd.
      db.prepare(statements.join(";\n")),
      db.prepare("INSERT INTO d1_migrations (name) VALUES (?)").bind(name),
    ]);
  }
}
