import {
  and,
  desc,
  eq,
  gt,
  inArray,
  isNotNull,
  isNull,
  ne,
  notInArray,
  type SQL,
  sql,
} from "drizzle-orm";

import type { Outage, RunStatus } from "../../contract/vocabulary.ts";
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
  const { runId: id, verb, cause, by: askedBy, question, effort, model } = ask;
  const createdAt = Date.now();
  return {
    id,
    repositoryId,
    number,
    verb,
    cause,
    askedBy,
    question,
    effort,
    model,
    status,
    createdAt,
  };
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
  const ended = { finishedAt: Date.now(), outage: null };
  const set = {
    ...(UNFINISHED.includes(changes.status) ? { finishedAt: null } : ended),
    ...changes,
  };
  return db
    .insert(runs)
    .values({ ...rowFor(pull, ask, changes.status), ...set })
    .onConflictDoUpdate({ target: runs.id, set, setWhere: inArray(runs.status, UNFINISHED) });
}

export function updateRun(db: Database, id: string, changes: RunChanges): Statement {
  return db.update(runs).set(changes).where(eq(runs.id, id));
}

/** A run that has finished waits for nothing, even if its check still does. */
export function setOutage(db: Database, id: string, outage: Outage | null): Statement {
  const where = and(eq(runs.id, id), outage ? inArray(runs.status, UNFINISHED) : undefined);
  return db.update(runs).set({ outage }).where(where);
}

/** What the runs of one pull request, or of all, are waiting for, oldest first. */
export async function outagesOf(db: Database, pull?: PullKey): Promise<Outage[]> {
  const rows = await db
    .select({ outage: runs.outage })
    .from(runs)
    .where(and(inArray(runs.status, UNFINISHED), pull && onPull(runs, pull)));
  const outages = rows.flatMap(({ outage }) => outage ?? []);
  return outages.toSorted((one, other) => one.since.localeCompare(other.since));
}

/** A run that has its output leaves the failed and refused ones before it nothing to retry. */
export function replaceEarlierRuns(db: Database, pull: PullKey, { runId, verb }: Ask): Statement {
  const isRetryable = and(inArray(runs.status, ["failed", "refused"]), isNull(runs.retriedAs));
  // One question's answer does not answer another.
  const isSameWork = and(eq(runs.verb, verb), isNull(runs.question));
  return db
    .update(runs)
    .set({ retriedAs: runId })
    .where(and(onPull(runs, pull), isSameWork, isRetryable, ne(runs.id, runId)));
}

/** The heads that a review was started on, however it ended. */
export async function headsReviewed(db: Database, pull: PullKey): Promise<string[]> {
  const rows = await db
    .selectDistinct({ headSha: runs.headSha })
    .from(runs)
    .where(and(onPull(runs, pull), eq(runs.verb, "review")));
  return rows.flatMap(({ headSha }) => headSha ?? []);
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
