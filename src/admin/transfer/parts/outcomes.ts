import { addOutcome } from "../../../learning/outcomes/store.ts";
import * as tables from "../../../learning/outcomes/tables.ts";
import { AS_WRITTEN, type Part, writeEach } from "../part.ts";
import { withEpochTime, withIsoTime } from "../times.ts";

export const merges: Part<"merges"> = {
  table: tables.merges,
  async read({ db, inPage, sees }) {
    const rows = await db.select().from(tables.merges).where(inPage).orderBy(AS_WRITTEN);
    return rows.filter(({ repositoryId }) => sees(repositoryId)).map(withIsoTime);
  },
  restore: (target, records) =>
    writeEach(target, records, (record) =>
      target.db.insert(tables.merges).values(withEpochTime(record)).onConflictDoNothing(),
    ),
};

export const outcomes: Part<"outcomes"> = {
  table: tables.outcomes,
  async read({ db, inPage, sees }) {
    const rows = await db.select().from(tables.outcomes).where(inPage).orderBy(AS_WRITTEN);
    return rows.filter(({ repositoryId }) => sees(repositoryId)).map(withIsoTime);
  },
  restore: (target, records) =>
    writeEach(target, records, (record) => addOutcome(target.db, withEpochTime(record))),
};
