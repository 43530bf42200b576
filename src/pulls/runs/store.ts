import { and, desc, eq, gt, inArray, isNotNull, notInArray, type SQL, sql } from "drizzle-orm";

import type { RunStatus } from "../../contract/vocabulary.ts";
import { type Database, inList, type Statement } from "../../platform/database.ts";
import type { Ask } from "../ask.ts";
import { onPull } from "../key.ts";
import type { PullKey } from "../run-message.ts";
import { runs } from "./tables.ts";

export type Run = typeof runs.$inferSelect;
export type RunChanges = Partial<Omit<Run, "id" | "repositoryId" | "number">>;

const UNFINISHED: RunStatus[] = ["queued", "running"];

export function isUnfinished(run: Run | undefined): boolean {
  return run === undefined || UNFINISHED.includes(run.status);
}

export function runById(db: Database, id: string): Promise<Run | undefined> {
  return db.select().from(runs).where(eq(runs.id, id)).get();
}

export async function skillsOfRuns(
  db: Database,
  ids: readonly string[],
): Promise<Map<string, string | null>> {
  const rows = await db
    .select({ id: runs.id, skill: runs.skill })
    .from(runs)
    .where(inList(runs.id, ids));
  return new Map(rows.map(({ id, skill }) => [id, skill]));
}

function rowFor(pull: PullKey, ask: Ask, status: RunStatus): typeof runs.$inferInsert {
  const { repositoryId, number } = pull;
  const { runId: id, verb, cause, by: askedBy, effort, model } = ask;
  const createdAt = Date.now();
  return { id, repositoryId, number, verb, cause, askedBy, effort, model, status, createdAt };
}

/** Does nothing if a consumer got there first. */
export function queueRun(db: Database, pull: PullKey, ask: Ask): Statement {
  return db
    .insert(runs)
    .values(rowFor(pull, ask, "queued"))
    .onConflictDoNothing();
}

/** Creates the run or moves it on. One that has finished stays as it is. */
export function recordRun(
  db: Database,
  pull: PullKey,
  ask: Ask,
  changes: RunChanges & { status: RunStatus },
): Statement {
  const set = { finishedAt: UNFINISHED.includes(changes.status) ? null : Date.now(), ...changes };
  return db
    .insert(runs)
    .values({ ...rowFor(pull, ask, changes.status), ...set })
    .onConflictDoUpdate({ target: runs.id, set, setWhere: inArray(runs.status, UNFINISHED) });
}

export function updateRun(db: Database, id: string, changes: RunChanges): Statement {
  return db.update(runs).set(changes).where(eq(runs.id, id));
}

function finishedReviews(pull: PullKey): SQL | undefined {
  // A skipped run with a round is a staged one that a person rejected, or a later one replaced.
  const hasEnded = inArray(runs.status, ["staged", "posted", "skipped"]);
  return and(onPull(runs, pull), hasEnded, isNotNull(runs.round));
}

/** For the batch that stores the run. A second opinion joins the round that reviewed its head. */
export function assignRound(
  db: Database,
  run: PullKey & { id: string },
  secondOpinionOn: string | null,
): Statement {
  const latest = sql`select max(round) from ${runs} where ${finishedReviews(run)}`;
  const round = sql`coalesce(
    (${latest} and head_sha = ${secondOpinionOn}),
    coalesce((${latest}), 0) + 1
  )`;
  return db.update(runs).set({ round }).where(eq(runs.id, run.id));
}

export function latestReview(db: Database, pull: PullKey): Promise<Run | undefined> {
  return db
    .select()
    .from(runs)
    .where(finishedReviews(pull))
    .orderBy(desc(runs.createdAt))
    .limit(1)
    .get();
}

/** Reviews whose post was tried and never recorded, oldest first. GitHub may have it all the same. */
export function reviewsInDoubt(db: Database, pull: PullKey): Promise<Run[]> {
  const isUnrecorded = notInArray(runs.status, ["posted", "skipped"]);
  return db
    .select()
    .from(runs)
    .where(and(onPull(runs, pull), eq(runs.verb, "review"), gt(runs.postAttempts, 0), isUnrecorded))
    .orderBy(runs.createdAt)
    .all();
}

/** True if an earlier attempt may have posted. */
export async function countPostAttempt(db: Database, id: string): Promise<boolean> {
  const [row] = await db
    .update(runs)
    .set({ postAttempts: sql`${runs.postAttempts} + 1` })
    .where(eq(runs.id, id))
    .returning({ attempts: runs.postAttempts });
  return row?.attempts !== 1;
}
