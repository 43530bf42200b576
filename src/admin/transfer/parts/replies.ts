import { answers as answerTable } from "../../../findings/answers/tables.ts";
import { replies as replyTable } from "../../../learning/replies/tables.ts";
import { pauses as pauseTable } from "../../../pulls/tables.ts";
import { AS_WRITTEN, type Part, writeEach } from "../part.ts";
import { withEpochTime, withIsoTime } from "../times.ts";

export const replies: Part<"replies"> = {
  table: replyTable,
  async read({ db, inPage, sees }) {
    const rows = await db.select().from(replyTable).where(inPage).orderBy(AS_WRITTEN);
    return rows.filter(({ repositoryId }) => sees(repositoryId)).map(withIsoTime);
  },
  restore: (target, records) =>
    writeEach(target, records, (record) => {
      // Its queue message is not restored, and cron takes up only a reply that says why it waits.
      const waitsBecause = record.isDone ? null : "It was restored before it was dealt with.";
      const row = { ...withEpochTime(record), waitsBecause };
      return target.db.insert(replyTable).values(row).onConflictDoNothing();
    }),
};

export const answers: Part<"answers"> = {
  table: answerTable,
  async read({ db, inPage, sees }) {
    const rows = await db.select().from(answerTable).where(inPage).orderBy(AS_WRITTEN);
    return rows.filter(({ repositoryId }) => sees(repositoryId)).map(withIsoTime);
  },
  restore: (target, records) =>
    writeEach(target, records, (record) =>
      target.db.insert(answerTable).values(withEpochTime(record)).onConflictDoNothing(),
    ),
};

export const pauses: Part<"pauses"> = {
  table: pauseTable,
  async read({ db, inPage, sees }) {
    const rows = await db.select().from(pauseTable).where(inPage).orderBy(AS_WRITTEN);
    return rows.filter(({ repositoryId }) => sees(repositoryId)).map(withIsoTime);
  },
  restore: (target, records) =>
    writeEach(target, records, (record) =>
      target.db.insert(pauseTable).values(withEpochTime(record)).onConflictDoNothing(),
    ),
};
