import { SettingsChanges } from "../src/contract/settings.ts";
import type { Database } from "./worker/migrate.ts";

/** Nobody wants to wait for a pacer or a long back-off here. */
export const SANDBOX_SETTINGS: SettingsChanges = {
  pacer: { push_seconds: 0, mention_seconds: 0, write_seconds: 0 },
  jobs: { retry_seconds: 1 },
};

/** Writes straight to D1, past sign-in and the audit log. Null puts a key back to its default. */
export async function writeSettings(db: Database, changes: SettingsChanges): Promise<void> {
  const statements = Object.entries(SettingsChanges.parse(changes)).flatMap(([section, values]) =>
    Object.entries<unknown>(values ?? {}).map(([name, value]) =>
      value === null
        ? db.prepare("DELETE FROM settings WHERE key = ?").bind(`${section}.${name}`)
        : db
            .prepare("INSERT OR REPLACE INTO settings (key, value) VALUES (?, ?)")
            .bind(`${section}.${name}`, JSON.stringify(value)),
    ),
  );
  if (statements.length > 0) await db.batch(statements);
}

export async function resetSettings(db: Database): Promise<void> {
  await db.prepare("DELETE FROM settings").run();
  await writeSettings(db, SANDBOX_SETTINGS);
}
