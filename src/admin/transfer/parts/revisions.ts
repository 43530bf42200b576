import { and, eq, isNull, type SQL } from "drizzle-orm";

import type { Records } from "../../../contract/export-records.ts";
import { appendRevision, listRevisions, readRevision } from "../../../guidance/revisions.ts";
import { revisions as table } from "../../../guidance/tables.ts";
import { untilUncontended } from "../../../platform/contention.ts";
import { commit } from "../../../platform/database.ts";
import { isoTime } from "../../../platform/time.ts";
import { AS_WRITTEN, type Part, type Source, type Target } from "../part.ts";
import { documentOf } from "../records.ts";

type Revision = Records["revisions"];

/** The team default as an install writes it on first use. It is nobody's work. */
export const IS_SEED: SQL | undefined = and(
  eq(table.document, "team"),
  eq(table.revision, 1),
  isNull(table.authorId),
);

async function exported(source: Source, row: typeof table.$inferSelect): Promise<Revision[]> {
  const [document, owner] = row.document.split(":");
  const id = Number(owner);
  const isVisible = document === "own" ? id === source.userId : !owner || source.sees(id);
  const found = isVisible && (await readRevision(source, row.document, row.revision));
  if (!found) return [];
  const isTextLost = (found.markdown === null && !found.cleared) || undefined;
  const content = { ...found, savedAt: isoTime(found.savedAt), isTextLost };
  if (document === "team") return [{ ...content, document }];
  if (document === "own") return [{ ...content, document, userId: id }];
  return [{ ...content, document: document === "repo" ? "repo" : "profile", repositoryId: id }];
}

async function removeSeed({ db, env }: Target): Promise<void> {
  const [seed] = await db.delete(table).where(IS_SEED).returning({ key: table.objectKey });
  if (seed?.key) await env.BUCKET.delete(seed.key);
}

/** Null if another writer came between: any request may seed the team default. */
async function tryRestore(target: Target, record: Revision): Promise<boolean | null> {
  const document = documentOf(record);
  const { startedAt } = target;
  const { revision, markdown } = record;
  const savedAt = Date.parse(record.savedAt);
  const known = await readRevision(target, document, revision);
  if (known?.savedAt === savedAt && known.markdown === markdown) return true;

  const [latest] = await listRevisions(target.db, document, { limit: 1 });
  const isSeeded = document === "team" && latest?.revision === 1 && !latest.author;
  // What someone saved since the restore began stays current.
  const follows = (latest?.revision ?? 0) === revision - 1 && (latest?.savedAt ?? 0) <= startedAt;
  if (isSeeded && revision === 1) await removeSeed(target);
  else if (!follows) return false;
  const saved = await appendRevision(target, document, revision - 1, { ...record, savedAt });
  return saved && true;
}

export const revisions: Part<"revisions"> = {
  table,
  pageSize: 25,
  async read(source) {
    const rows = await source.db.select().from(table).where(source.inPage).orderBy(AS_WRITTEN);
    return (await Promise.all(rows.map((row) => exported(source, row)))).flat();
  },
  async restore(target, records) {
    const placed: boolean[] = [];
    for (const record of records) {
      placed.push(await untilUncontended(() => tryRestore(target, record)));
    }
    await commit(target.db, target.alsoCommit);
    return placed;
  },
};
