import { and, eq, gt, notExists } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";

import { INSTALL_WIDE } from "../../../guidance/knowledge/store.ts";
import * as tables from "../../../guidance/tables.ts";
import { AS_WRITTEN, type Part, type Source, writeEach } from "../part.ts";

type Owned<Row, Id> = Omit<Row, "repositoryId"> & { repositoryId: Id };

function visible<Row extends { repositoryId: number }>(
  rows: Row[],
  sees: Source["sees"],
): Owned<Row, number | null>[] {
  return rows.flatMap((row): Owned<Row, number | null>[] => {
    if (row.repositoryId === INSTALL_WIDE) return [{ ...row, repositoryId: null }];
    return sees(row.repositoryId) ? [row] : [];
  });
}

function stored<Row extends { repositoryId: number | null }>(record: Row): Owned<Row, number> {
  return { ...record, repositoryId: record.repositoryId ?? INSTALL_WIDE };
}

export const skillSelectors: Part<"skill-selectors"> = {
  table: tables.skillSelectors,
  read: ({ db, inPage, userId }) =>
    db
      .select()
      .from(tables.skillSelectors)
      .where(and(inPage, eq(tables.skillSelectors.userId, userId))),
  restore: (target, records) =>
    writeEach(target, records, (record) =>
      target.db.insert(tables.skillSelectors).values(record).onConflictDoNothing(),
    ),
};

export const library: Part<"library"> = {
  table: tables.librarySkills,
  pageSize: 5,
  read: ({ db, inPage }) =>
    db.select().from(tables.librarySkills).where(inPage).orderBy(AS_WRITTEN),
  restore: (target, records) =>
    writeEach(target, records, (record) =>
      target.db.insert(tables.librarySkills).values(record).onConflictDoNothing(),
    ),
};

/** Only the latest, so that a knowledge document read before the export can still be saved. */
export const knowledgeRevisions: Part<"knowledge-revisions"> = {
  table: tables.knowledgeRevisions,
  async read({ db, inPage, sees }) {
    const { repositoryId, revision } = tables.knowledgeRevisions;
    const other = alias(tables.knowledgeRevisions, "other");
    const later = and(eq(other.repositoryId, repositoryId), gt(other.revision, revision));
    const rows = await db
      .select()
      .from(tables.knowledgeRevisions)
      .where(and(inPage, notExists(db.select().from(other).where(later))))
      .orderBy(AS_WRITTEN);
    return visible(rows, sees);
  },
  async restore(target, records) {
    await writeEach(target, records, (record) =>
      target.db.insert(tables.knowledgeRevisions).values(stored(record)).onConflictDoNothing(),
    );
    // One that is there already is the same row.
    return records.map(() => true);
  },
};

export const rules: Part<"rules"> = {
  table: tables.rules,
  read: async ({ db, inPage, sees }) =>
    visible(await db.select().from(tables.rules).where(inPage).orderBy(AS_WRITTEN), sees),
  restore: (target, records) =>
    writeEach(target, records, (record) =>
      target.db.insert(tables.rules).values(stored(record)).onConflictDoNothing(),
    ),
};

export const notes: Part<"notes"> = {
  table: tables.notes,
  pageSize: 25,
  async read({ db, inPage, sees }) {
    const rows = await db.select().from(tables.notes).where(inPage).orderBy(AS_WRITTEN);
    return rows.filter(({ repositoryId }) => sees(repositoryId));
  },
  restore: (target, records) =>
    writeEach(target, records, (record) =>
      target.db.insert(tables.notes).values(record).onConflictDoNothing(),
    ),
};
