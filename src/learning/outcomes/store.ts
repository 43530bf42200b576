import { and, desc, eq, gte, type SQL, sql } from "drizzle-orm";

import type { OutcomeKind } from "../../contract/decision.ts";
import { type Database, inList, type Statement } from "../../platform/database.ts";
import { inMergedRuns } from "../../platform/merged-runs.ts";
import { utcDay } from "../../platform/time.ts";
import { onPull } from "../../pulls/key.ts";
import type { PullKey } from "../../pulls/run-message.ts";
import type { Outcome } from "./outcome.ts";
import { merges, outcomes, outcomeTotals } from "./tables.ts";

export type Merge = typeof merges.$inferSelect;

export function mergeOf(db: Database, pull: PullKey): Promise<Merge | undefined> {
  return db.select().from(merges).where(onPull(merges, pull)).get();
}

/** A second merge row fails its batch, so of two racing jobs only one records anything. */
export function addMerge(db: Database, merge: Merge): Statement {
  return db.insert(merges).values(merge);
}

export async function hasOutcome(db: Database, id: string): Promise<boolean> {
  return (await db.$count(outcomes, eq(outcomes.id, id))) > 0;
}

function addToTotal(db: Database, outcome: Outcome, amount: SQL): Statement {
  const { repositoryId, isDry, at } = outcome;
  const { day, counts } = outcomeTotals;
  const kind = isDry ? "dry" : outcome.kind;
  const raised = sql`coalesce(${counts} ->> ${kind}, 0) + ${amount}`;
  return db
    .insert(outcomeTotals)
    .values({ repositoryId, day: utcDay(at), counts: sql`json_object(${kind}, ${amount})` })
    .onConflictDoUpdate({
      target: [outcomeTotals.repositoryId, day],
      set: { counts: sql`json_patch(${counts}, json_object(${kind}, ${raised}))` },
    });
}

function isStored({ id }: Outcome): SQL {
  return sql`exists (select 1 from ${outcomes} where id = ${id})`;
}

/** Stores and counts an outcome, unless it is stored already. */
export function addOutcome(db: Database, outcome: Outcome): Statement[] {
  return [
    addToTotal(db, outcome, sql`(not ${isStored(outcome)})`),
    db.insert(outcomes).values(outcome).onConflictDoNothing(),
  ];
}

/** Deletes an outcome and takes it off the count, unless it is gone already. */
export function removeOutcome(db: Database, outcome: Outcome): Statement[] {
  return [
    addToTotal(db, outcome, sql`(0 - ${isStored(outcome)})`),
    db.delete(outcomes).where(eq(outcomes.id, outcome.id)),
  ];
}

export async function countOutcomes(
  db: Database,
  repositoryIds: number[],
  since: number,
): Promise<Map<string, number>> {
  const { repositoryId, day, counts } = outcomeTotals;
  const days = await db
    .select({ counts })
    .from(outcomeTotals)
    .where(and(inList(repositoryId, repositoryIds), gte(day, utcDay(since))));
  const totals = new Map<string, number>();
  for (const [kind, count] of days.flatMap((row) => Object.entries(row.counts))) {
    totals.set(kind, (totals.get(kind) ?? 0) + count);
  }
  return totals;
}

interface OutcomeQuery {
  repositoryIds: number[];
  number?: number;
  kind?: OutcomeKind;
  since: number;
  /** The time and id of the last outcome of the page before. */
  after?: readonly [number, string];
  limit: number;
}

/** Newest first. */
export function listOutcomes(db: Database, query: OutcomeQuery): Promise<Outcome[]> {
  const { repositoryIds, number, kind, since, after, limit } = query;
  const runs: Record<string, (string | number)[]> = { repository_id: repositoryIds };
  if (number !== undefined) runs.pull_number = [number];
  else if (kind) runs.kind = [kind];
  const newest = inMergedRuns({
    table: outcomes,
    runs,
    order: ["at", "id"],
    where: and(sql`at >= ${since}`, kind && sql`+kind = ${kind}`),
    after,
    limit,
  });
  return db.select().from(outcomes).where(newest).orderBy(desc(outcomes.at), desc(outcomes.id));
}

/** The latest outcomes on each of these paths, in every repository. */
export function outcomesOnPaths(
  db: Database,
  paths: readonly string[],
  { since, each }: { since: number; each: number },
): Promise<Outcome[]> {
  const latest = sql`
    select latest.rowid from json_each(${JSON.stringify(paths)}) as wanted
    cross join ${outcomes} as latest on latest.rowid in (
      select rowid from ${outcomes} where path = wanted.value and at >= ${since}
      order by at desc limit ${each}
    )`;
  return db
    .select()
    .from(outcomes)
    .where(sql`rowid in (${latest})`);
}
