import * as tables from "../../../learning/suggestions/tables.ts";
import { AS_WRITTEN, type Part, writeEach } from "../part.ts";
import { withEpochTime, withIsoTime } from "../times.ts";

export const promotions: Part<"promotions"> = {
  table: tables.promotions,
  async read({ db, inPage, sees }) {
    const rows = await db.select().from(tables.promotions).where(inPage).orderBy(AS_WRITTEN);
    return rows.flatMap((row) => {
      const repositoryIds = row.repositoryIds.filter(sees);
      const isVisible =
        repositoryIds.length > 0 && (row.overrideOf === null || sees(row.overrideOf));
      return isVisible ? { ...withIsoTime(row), repositoryIds } : [];
    });
  },
  restore: (target, records) =>
    writeEach(target, records, (record) =>
      target.db.insert(tables.promotions).values(withEpochTime(record)).onConflictDoNothing(),
    ),
};

export const promotedFindings: Part<"promoted-findings"> = {
  table: tables.promotedFindings,
  async read({ db, inPage, sees }) {
    const rows = await db.select().from(tables.promotedFindings).where(inPage).orderBy(AS_WRITTEN);
    return rows.filter(({ repositoryId }) => sees(repositoryId)).map(withIsoTime);
  },
  restore: (target, records) =>
    writeEach(target, records, (record) =>
      target.db.insert(tables.promotedFindings).values(withEpochTime(record)).onConflictDoNothing(),
    ),
};

export const dismissals: Part<"dismissals"> = {
  table: tables.dismissedFindings,
  async read({ db, inPage, sees }) {
    const rows = await db.select().from(tables.dismissedFindings).where(inPage).orderBy(AS_WRITTEN);
    return rows.filter(({ repositoryId }) => sees(repositoryId)).map(withIsoTime);
  },
  restore: (target, records) =>
    writeEach(target, records, (record) =>
      target.db
        .insert(tables.dismissedFindings)
        .values(withEpochTime(record))
        .onConflictDoNothing(),
    ),
};
