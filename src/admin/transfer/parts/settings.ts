import { and, eq, lt, notExists } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";

import { RECORDS } from "../../../contract/export-records.ts";
import {
  changeRepositorySettings,
  changeSettings,
  loadRepositoryOverrides,
} from "../../../install/settings/store.ts";
import { installSettings, repositorySettings } from "../../../install/settings/tables.ts";
import { AS_WRITTEN, type Part, writeEach } from "../part.ts";

/** Only what shapes a review. Access, caps and prices belong to the install that set them. */
export const defaults: Part<"defaults"> = {
  table: installSettings,
  async read({ db, inPage }) {
    const rows = await db.select().from(installSettings).where(inPage);
    const sections = RECORDS.shape.defaults.keyof().options.map((section) => {
      const prefix = `${section}.`;
      const own = rows.filter(({ key }) => key.startsWith(prefix));
      return [section, own.map(({ key, value }) => [key.slice(prefix.length), value])] as const;
    });
    if (sections.every(([, values]) => values.length === 0)) return [];
    const record = sections.map(([section, values]) => [section, Object.fromEntries(values)]);
    return [RECORDS.shape.defaults.parse(Object.fromEntries(record))];
  },
  restore: (target, records) =>
    writeEach(target, records, (record) => changeSettings(target.db, record)),
};

/** A repository's record stands where its first key does. */
export const overrides: Part<"repository-settings"> = {
  table: repositorySettings,
  async read({ db, inPage, sees }) {
    const { repositoryId, key } = repositorySettings;
    const other = alias(repositorySettings, "other");
    const earlier = and(eq(other.repositoryId, repositoryId), lt(other.key, key));
    const rows = await db
      .select({ id: repositoryId })
      .from(repositorySettings)
      .where(and(inPage, notExists(db.select().from(other).where(earlier))))
      .orderBy(AS_WRITTEN);
    return Promise.all(
      rows
        .filter(({ id }) => sees(id))
        .map(async ({ id }) => ({
          repositoryId: id,
          settings: await loadRepositoryOverrides(db, id),
        })),
    );
  },
  restore: (target, records) =>
    writeEach(target, records, ({ repositoryId, settings }) =>
      changeRepositorySettings(target.db, repositoryId, settings),
    ),
};
