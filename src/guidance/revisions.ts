import { and, desc, eq, lt } from "drizzle-orm";
import { z } from "zod";

import type { Account } from "../contract/vocabulary.ts";
import { isKeyTaken } from "../platform/contention.ts";
import { commit, type Database, type Statement } from "../platform/database.ts";
import { Fault } from "../platform/fault.ts";
import { revisions } from "./tables.ts";

/** An `Install` is one. */
export interface Stores {
  db: Database;
  env: { BUCKET: R2Bucket };
}

export interface RevisionInfo {
  revision: number;
  parent: number | null;
  author: Account | null;
  message: string;
  savedAt: number;
  cleared: boolean;
}

export interface Revision extends RevisionInfo {
  /** Null if it cleared the document, or if its text has gone from R2. */
  markdown: string | null;
}

export interface Draft {
  /** Null clears the document. */
  markdown: string | null;
  author: Account | null;
  message: string;
  /** Default: now. An import gives the original time. */
  savedAt?: number;
  /** Committed with the revision, or not at all. */
  alongside?: (revision: number) => Statement[];
}

type Row = typeof revisions.$inferSelect;

const StoredText = z.object({ markdown: z.string() });

function infoOf({
  revision,
  authorId,
  authorLogin,
  message,
  savedAt,
  objectKey,
}: Row): RevisionInfo {
  const author = authorId === null ? null : { id: authorId, login: authorLogin ?? "" };
  const parent = revision > 1 ? revision - 1 : null;
  return { revision, parent, author, message, savedAt, cleared: objectKey === null };
}

/** Newest first. */
function rowsOf(db: Database, document: string, limit: number, before?: number): Promise<Row[]> {
  const isEarlier = before === undefined ? undefined : lt(revisions.revision, before);
  return db
    .select()
    .from(revisions)
    .where(and(eq(revisions.document, document), isEarlier))
    .orderBy(desc(revisions.revision))
    .limit(limit);
}

/** Newest first. */
export async function listRevisions(
  db: Database,
  document: string,
  page: { limit: number; before?: number },
): Promise<RevisionInfo[]> {
  return (await rowsOf(db, document, page.limit, page.before)).map(infoOf);
}

/** The current revision, unless another is named. Null if there is none. */
export async function readRevision(
  { db, env }: Stores,
  document: string,
  revision?: number,
): Promise<Revision | null> {
  const [row] = await rowsOf(db, document, 1, revision === undefined ? undefined : revision + 1);
  if (!row || row.revision !== (revision ?? row.revision)) return null;
  const object = row.objectKey === null ? null : await env.BUCKET.get(row.objectKey);
  return { ...infoOf(row), markdown: object && StoredText.parse(await object.json()).markdown };
}

/** Null when `parent` is no longer the current revision. Then nothing is kept. */
export async function appendRevision(
  { db, env }: Stores,
  document: string,
  parent: number | null,
  { markdown, author, message, savedAt = Date.now(), alongside }: Draft,
): Promise<Revision | null> {
  const revision = (parent ?? 0) + 1;
  // Racing saves share a number, so the key has a random part too.
  const objectKey =
    markdown === null ? null : `revisions/${document}/${revision}-${crypto.randomUUID()}.json`;
  const authorId = author?.id ?? null;
  const authorLogin = author?.login ?? null;
  const row = { document, revision, objectKey, authorId, authorLogin, message, savedAt };
  const saved = { ...infoOf(row), markdown };
  try {
    // The text goes first, so that no row ever points at nothing.
    if (objectKey) await env.BUCKET.put(objectKey, JSON.stringify(saved));
    await commit(db, [db.insert(revisions).values(row), ...(alongside?.(revision) ?? [])]);
    return saved;
  } catch (cause) {
    if (!isKeyTaken(cause, "revisions")) {
      const problem = "The revision could not be stored. Keep your text and save again.";
      throw new Fault("upstream", problem, { cause, retryable: true });
    }
    if (objectKey) await env.BUCKET.delete(objectKey);
    return null;
  }
}

/** Saves an edit of revision `editedFrom`, and refuses if that would overwrite someone's work. */
export async function saveEdit(
  stores: Stores,
  document: string,
  editedFrom: number | null,
  draft: Draft,
): Promise<Revision> {
  const current = await readRevision(stores, document);
  const parent = current?.revision ?? null;
  const holdsNobodysWork = !current || current.cleared || (parent === 1 && !current.author);
  const isCurrent = editedFrom === null ? holdsNobodysWork : editedFrom === parent;
  const saved = isCurrent ? await appendRevision(stores, document, parent, draft) : null;
  if (saved) return saved;
  const [latest] = await listRevisions(stores.db, document, { limit: 1 });
  const by = latest?.author ? `, saved by ${latest.author.login}` : "";
  throw new Fault(
    "conflict",
    `revision: the current one is ${latest?.revision ?? "null"}${by}, not ${editedFrom}. ` +
      "Nothing was saved. Read it again and apply your change to that.",
  );
}
