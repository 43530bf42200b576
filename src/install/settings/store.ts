import { and, eq } from "drizzle-orm";

import {
  type Changes,
  RepositorySettings,
  Settings,
  type SettingsChanges,
} from "../../contract/settings.ts";
import type { Database, Statement } from "../../platform/database.ts";
import type { Variables } from "../../platform/variables.ts";
import { DEFAULT_SETTINGS } from "./defaults.ts";
import { installSettings, repositorySettings } from "./tables.ts";

export async function loadSettings(db: Database, variables: Variables): Promise<Settings> {
  const defaults = structuredClone(DEFAULT_SETTINGS);
  defaults.repository_defaults.learningAttribution = variables.REVIEW_LEARNING_ATTRIBUTION;
  const sections: Record<string, Record<string, unknown>> = defaults;
  for (const { key, value } of await db.select().from(installSettings)) {
    // Only the first dot separates: a model's name may hold more.
    const dot = key.indexOf(".");
    const section = sections[key.slice(0, dot)];
    if (section) section[key.slice(dot + 1)] = value;
  }
  return Settings.parse(sections);
}

export function changeSettings(db: Database, changes: SettingsChanges): Statement[] {
  return Object.entries(changes).flatMap(([section, values]) =>
    Object.entries<unknown>(values ?? {}).map(([name, value]) => {
      const key = `${section}.${name}`;
      if (value === null) return db.delete(installSettings).where(eq(installSettings.key, key));
      return db
        .insert(installSettings)
        .values({ key, value })
        .onConflictDoUpdate({ target: installSettings.key, set: { value } });
    }),
  );
}

/** Only the keys that this repository sets for itself. */
export async function loadRepositoryOverrides(
  db: Database,
  repositoryId: number,
): Promise<Partial<RepositorySettings>> {
  const rows = await db
    .select()
    .from(repositorySettings)
    .where(eq(repositorySettings.repositoryId, repositoryId));
  return RepositorySettings.partial().parse(
    Object.fromEntries(rows.map(({ key, value }) => [key, value])),
  );
}

export async function loadRepositorySettings(
  db: Database,
  settings: Settings,
  repositoryId: number,
): Promise<RepositorySettings> {
  return { ...settings.repository_defaults, ...(await loadRepositoryOverrides(db, repositoryId)) };
}

export async function enforcesAnyGate(db: Database, settings: Settings): Promise<boolean> {
  if (settings.repository_defaults.gate === "enforce") return true;
  const rows = await db.select().from(repositorySettings).where(eq(repositorySettings.key, "gate"));
  return rows.some(({ value }) => value === "enforce");
}

export function changeRepositorySettings(
  db: Database,
  repositoryId: number,
  changes: Changes<RepositorySettings>,
): Statement[] {
  const table = repositorySettings;
  return Object.entries<unknown>(changes).map(([key, value]) => {
    if (value === null) {
      return db.delete(table).where(and(eq(table.repositoryId, repositoryId), eq(table.key, key)));
    }
    return db
      .insert(table)
      .values({ repositoryId, key, value })
      .onConflictDoUpdate({ target: [table.repositoryId, table.key], set: { value } });
  });
}
