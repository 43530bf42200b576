import { eq, max, sql } from "drizzle-orm";

import { learningLabel } from "../../contract/learning.ts";
import type { Actor } from "../../install/access/actor.ts";
import { recordChange } from "../../install/access/audit.ts";
import { isKeyTaken, untilUncontended } from "../../platform/contention.ts";
import { commit, type Database, type Statement } from "../../platform/database.ts";
import { Fault } from "../../platform/fault.ts";
import { isoTime } from "../../platform/time.ts";
import type { PullKey } from "../../pulls/run-message.ts";
import { pullRequests } from "../../pulls/tables.ts";
import { INSTALL_LEVEL, type Learning } from "./learning.ts";
import { afterStop, initialState, type Wording } from "./lifecycle.ts";
import { learningById, learningByKey } from "./queries.ts";
import { learningRevisions, learnings } from "./tables.ts";

/** Who the audit log names. */
export type Author = Pick<Actor, "account" | "kind" | "tokenId">;

const A_JOB: Author = { account: { id: 0, login: "winnow" }, kind: "agent", tokenId: null };

export interface NewLearning
  extends
    Wording,
    Pick<Learning, "key" | "level" | "source">,
    Partial<Pick<Learning, "added" | "evidence" | "sources" | "trial">> {
  /** The repositories that it was learned in. Below install level, the one that it belongs to. */
  origins: readonly number[];
  /** A job's learning that has yet to earn its place. */
  isCandidate?: boolean;
}

interface Revision {
  /** The verb in the audit log. */
  action: "confirm" | "turn_off" | "edit" | "suspend" | "delete" | "distil";
  author?: Author;
  /** A change that has been made under this key is not made again. */
  key?: string;
  /** The revision that its author was looking at. With any other current, nothing is changed. */
  editedFrom?: number;
  /** Called again if another change came first. */
  apply(current: Learning): Learning;
}

function audited(learning: Omit<Learning, "id" | "hits" | "lastHit" | "revision">): object | null {
  const { text, scope, kind, level, state, reason, expiresAt } = learning;
  if (state === "deleted") return null;
  return { text, scope, kind, level, state, reason, expiresAt: isoTime(expiresAt) };
}

/** What several repositories taught is shown to admins alone. */
function auditedIn({ origins }: Pick<Learning, "origins">): number | null {
  return origins.length === 1 ? (origins[0] ?? null) : null;
}

async function newestPullOf(db: Database, repositoryId: number): Promise<number> {
  const row = await db
    .select({ number: max(pullRequests.number) })
    .from(pullRequests)
    .where(eq(pullRequests.repositoryId, repositoryId))
    .get();
  return row?.number ?? 0;
}

/**
 * Creates one learning for each key: a repeat returns the first, even if that has since been turned
 * off or deleted. A learning without `added` is a job's.
 */
export async function createLearning(
  db: Database,
  { added = null, evidence = [], sources = [], trial = null, isCandidate, ...fields }: NewLearning,
  { author = A_JOB, alongside = [] }: { author?: Author; alongside?: Statement[] } = {},
): Promise<{ learning: Learning; isNew: boolean }> {
  const known = await learningByKey(db, fields.key);
  if (known) return { learning: known, isNew: false };

  const origins = [...new Set(fields.origins)];
  const [home = INSTALL_LEVEL] = origins;
  const createdAt = added?.at ?? Date.now();
  const row = {
    ...fields,
    ...initialState(added, createdAt),
    ...(isCandidate && { state: "candidate" as const }),
    repositoryId: fields.level === "install" ? INSTALL_LEVEL : home,
    origins,
    added,
    evidence,
    sources,
    trial,
    stoppedAt: null,
    createdAt,
    newestPull: await newestPullOf(db, home),
  };
  const entry = recordChange(db, author, {
    action: "learning.add",
    subject: sql`'L' || (select ${learnings.id} from ${learnings} where ${eq(learnings.key, row.key)})`,
    repositoryId: auditedIn(row),
    before: null,
    after: audited(row),
  });
  try {
    const insert = db.insert(learnings).values(row).returning();
    const [[learning]] = await db.batch([insert, entry, ...alongside]);
    if (learning) return { learning, isNew: true };
  } catch (error) {
    if (!isKeyTaken(error, "learnings")) throw error;
  }
  return createLearning(db, fields);
}

export async function wasChangedUnder(db: Database, key: string): Promise<boolean> {
  return (await db.$count(learningRevisions, eq(learningRevisions.key, key))) > 0;
}

/** The one way to change a learning. */
export function reviseLearning(db: Database, id: number, revision: Revision): Promise<Learning> {
  const { action, author = A_JOB, key, editedFrom } = revision;
  return untilUncontended(async () => {
    const before = await learningById(db, id);
    if (!before) throw new Fault("not_found", `${learningLabel(id)} has been deleted.`);
    if (key !== undefined && (await wasChangedUnder(db, key))) return before;

    if (editedFrom !== undefined && editedFrom !== before.revision) {
      const changed = `${learningLabel(id)} changed after you read it, so nothing was saved.`;
      throw new Fault("conflict", `${changed} Look at it again, then repeat what still applies.`);
    }
    const after = revision.apply(before);
    if (after === before && key === undefined) return before;
    // Runs count hits without claiming a revision.
    const { id: _id, hits: _hits, lastHit: _lastHit, ...changes } = after;
    const next = { revision: before.revision + 1 };
    const entry = recordChange(db, author, {
      action: `learning.${action}`,
      subject: learningLabel(id),
      repositoryId: auditedIn(before),
      before: audited(before),
      after: audited(after),
    });
    try {
      await commit(db, [
        db.insert(learningRevisions).values({ learningId: id, key, ...next }),
        db
          .update(learnings)
          .set({ ...changes, ...next })
          .where(eq(learnings.id, id)),
        ...(after === before ? [] : [entry]),
      ]);
      return { ...after, ...next };
    } catch (error) {
      if (isKeyTaken(error, "learning_revisions")) return null;
      throw error;
    }
  });
}

/** Suspends an active learning once for each key, so that a repeat never undoes a confirmation. */
export function suspendLearning(
  db: Database,
  id: number,
  { reason, key }: { reason: string; key: string },
): Promise<Learning> {
  return reviseLearning(db, id, {
    action: "suspend",
    key: `suspend:${id}:${key}`,
    apply: (current) =>
      current.state === "active"
        ? afterStop(current, { state: "suspended", reason, at: Date.now() })
        : current,
  });
}

export function countHits(db: Database, id: number, count: number, pull: PullKey): Statement {
  const lastHit = { repositoryId: pull.repositoryId, number: pull.number };
  return db
    .update(learnings)
    .set({ hits: sql`${learnings.hits} + ${count}`, lastHit })
    .where(eq(learnings.id, id));
}
