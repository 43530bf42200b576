import { decisions as log } from "../../../learning/decisions/tables.ts";
import { preferenceExamples } from "../../../learning/preference/tables.ts";
import { AS_WRITTEN, type Part, writeEach } from "../part.ts";
import { withEpochTime, withIsoTime } from "../times.ts";

/** What the filter made of each finding beforehand. Its track record is rebuilt from these. */
export const scores: Part<"scores"> = {
  table: preferenceExamples,
  async read({ db, inPage, sees }) {
    const { findingId, repositoryId, pullNumber, assessment } = preferenceExamples;
    const rows = await db
      .select({ findingId, repositoryId, pullNumber, assessment })
      .from(preferenceExamples)
      .where(inPage)
      .orderBy(AS_WRITTEN);
    return rows.flatMap((row) =>
      row.assessment && sees(row.repositoryId) ? { ...row, ...row.assessment } : [],
    );
  },
  restore: (target, records) =>
    writeEach(target, records, ({ score, choice, ...finding }) =>
      target.db
        .insert(preferenceExamples)
        .values({ ...finding, assessment: { score, choice } })
        .onConflictDoNothing(),
    ),
};

/** They enter the log as any decision does, which rebuilds standings, totals and the filter. */
export const decisions: Part<"decisions"> = {
  table: log,
  async read({ db, inPage, sees }) {
    const rows = await db.select().from(log).where(inPage).orderBy(AS_WRITTEN);
    return rows
      .filter(({ repositoryId }) => sees(repositoryId))
      .map(({ actorId, actorLogin, ...row }) => ({
        ...withIsoTime(row),
        by: actorId === null ? null : { id: actorId, login: actorLogin ?? "" },
      }));
  },
  async restore({ recordDecisions, alsoCommit }, records) {
    const incoming = records.map(({ id, by: account, authority, ...record }) => ({
      ...withEpochTime(record),
      key: id,
      restoredId: id,
      by: { account, authority },
    }));
    const added = new Set((await recordDecisions(incoming, alsoCommit)).map(({ id }) => id));
    return records.map(({ id }) => added.delete(id));
  },
};
