import { and, desc, eq, gt, inArray, lt, lte, ne, type SQL, sql } from "drizzle-orm";

import type { LearningLevel, LearningSource, LearningStatus } from "../../contract/learning.ts";
import { type Database, inList } from "../../platform/database.ts";
import { INSTALL_LEVEL, type Learning } from "./learning.ts";
import { learnings } from "./tables.ts";

const exists = ne(learnings.state, "deleted");

/** In force or waiting to be, unless its time is up. */
const isLive = inArray(learnings.state, ["active", "candidate"]);

function hasStatus(status: LearningStatus, now: number): SQL | undefined {
  if (status === "off" || status === "suspended") return eq(learnings.state, status);
  if (status === "expired") return and(isLive, lte(learnings.expiresAt, now));
  return and(eq(learnings.state, status), gt(learnings.expiresAt, now));
}

function learnedOnlyIn(repositoryIds: readonly number[]): SQL {
  const isKnown = inList(sql`origin.value`, repositoryIds);
  return sql`not exists (select 1 from json_each(${learnings.origins}) origin where not ${isKnown})`;
}

export function learningById(db: Database, id: number): Promise<Learning | undefined> {
  return db
    .select()
    .from(learnings)
    .where(and(eq(learnings.id, id), exists))
    .get();
}

export function learningsByIds(db: Database, ids: readonly number[]): Promise<Learning[]> {
  return db.select().from(learnings).where(inList(learnings.id, ids));
}

/** In every state: the repository's own, and the install's that came from it alone. */
export function learningsTaughtBy(db: Database, repositoryId: number): Promise<Learning[]> {
  return db
    .select()
    .from(learnings)
    .where(
      and(
        inArray(learnings.repositoryId, [repositoryId, INSTALL_LEVEL]),
        ne(learnings.level, "pull_request"),
        learnedOnlyIn([repositoryId]),
      ),
    );
}

/** Finds a deleted learning too. */
export function learningByKey(db: Database, key: string): Promise<Learning | undefined> {
  return db.select().from(learnings).where(eq(learnings.key, key)).get();
}

/** Finds deleted learnings too. */
export async function learningsByKeys(
  db: Database,
  keys: readonly string[],
): Promise<Map<string, Learning>> {
  const rows = await db.select().from(learnings).where(inList(learnings.key, keys));
  return new Map(rows.map((row) => [row.key, row]));
}

/** A repository's active learnings at any level, or for `INSTALL_LEVEL` the install's. */
export function activeLearnings(db: Database, repositoryId: number): Promise<Learning[]> {
  return db
    .select()
    .from(learnings)
    .where(and(eq(learnings.repositoryId, repositoryId), hasStatus("active", Date.now())));
}

/** Active ones and candidates: the repositories', and the install's that came only from `sources`. */
export function liveLearnings(
  db: Database,
  repositoryIds: readonly number[],
  sources: readonly number[],
): Promise<Learning[]> {
  return db
    .select()
    .from(learnings)
    .where(
      and(
        inList(learnings.repositoryId, [...repositoryIds, INSTALL_LEVEL]),
        isLive,
        gt(learnings.expiresAt, Date.now()),
        learnedOnlyIn(sources),
      ),
    );
}

/** The learnings with this text, ignoring the case of ASCII letters. */
export function learningsSaying(
  db: Database,
  repositoryId: number,
  text: string,
): Promise<Learning[]> {
  const saysIt = sql`lower(${learnings.text}) = lower(${text})`;
  return db
    .select()
    .from(learnings)
    .where(and(eq(learnings.repositoryId, repositoryId), exists, saysIt));
}

interface LearningsQuery {
  /** Install-level ones are listed beside theirs. */
  repositoryIds: readonly number[];
  /** Nothing that was learned outside these is listed. */
  sources: readonly number[];
  status?: LearningStatus;
  source?: LearningSource;
  level?: LearningLevel;
  id?: number;
  beforeId?: number;
  limit: number;
}

/** Newest first. */
export function listLearnings(db: Database, query: LearningsQuery): Promise<Learning[]> {
  const { status, source, level, id, beforeId } = query;
  return db
    .select()
    .from(learnings)
    .where(
      and(
        inList(learnings.repositoryId, [...query.repositoryIds, INSTALL_LEVEL]),
        learnedOnlyIn(query.sources),
        status ? hasStatus(status, Date.now()) : exists,
        source && eq(learnings.source, source),
        level && eq(learnings.level, level),
        id === undefined ? undefined : eq(learnings.id, id),
        beforeId === undefined ? undefined : lt(learnings.id, beforeId),
      ),
    )
    .orderBy(desc(learnings.id))
    .limit(query.limit);
}
