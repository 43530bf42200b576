import { misses as table } from "../../../learning/misses/tables.ts";
import { AS_WRITTEN, type Part, writeEach } from "../part.ts";
import { withEpochTime, withIsoTime } from "../times.ts";

export const misses: Part<"misses"> = {
  table,
  async read({ db, inPage, sees }) {
    const rows = await db.select().from(table).where(inPage).orderBy(AS_WRITTEN);
    return rows.filter(({ repositoryId }) => sees(repositoryId)).map(withIsoTime);
  },
  restore: (target, records) =>
    writeEach(target, records, (record) =>
      target.db.insert(table).values(withEpochTime(record)).onConflictDoNothing(),
    ),
};
