import { and, between, inArray, sql } from "drizzle-orm";

import { type Database, inList, type Statement } from "../../platform/database.ts";
import type { Decision } from "./decision.ts";
import { periodsAt, type Span } from "./periods.ts";
import { decisionTotals } from "./tables.ts";
import { bucketOf, byTime, tallyOf } from "./tally.ts";

export type Total = typeof decisionTotals.$inferSelect;
export type Counts = Omit<Total, "repositoryId" | "period" | "facet" | "name">;

export const COUNTERS = [
  "kept",
  "edited",
  "dropped",
  "dry",
  "imported",
  "noise",
  "fixed",
  "open",
  "mended",
] as const;

export const NO_COUNTS: Counts = {
  kept: 0,
  edited: 0,
  dropped: 0,
  dry: 0,
  imported: 0,
  noise: 0,
  fixed: 0,
  open: 0,
  mended: 0,
};

/** Totals, or changes to them, by their key. */
export type TotalsByKey = Map<string, Total>;

function add(totals: TotalsByKey, decision: Decision, counter: keyof Counts, amount: number): void {
  const { repositoryId, skill, criticalPath } = decision;
  const facets: Pick<Total, "facet" | "name">[] = [{ facet: "all", name: "" }];
  if (skill !== null) facets.push({ facet: "skill", name: skill });
  if (criticalPath !== null) facets.push({ facet: "path", name: criticalPath });
  for (const period of periodsAt(decision.at)) {
    for (const { facet, name } of facets) {
      const key = `${repositoryId} ${period} ${facet} ${name}`;
      const total = totals.get(key) ?? { repositoryId, period, facet, name, ...NO_COUNTS };
      total[counter] += amount;
      totals.set(key, total);
    }
  }
}

/** A drop no longer counts once its finding is back on offer: reopened, or held and chosen again. */
function dropStands(drop: Decision, ofFinding: readonly Decision[]): boolean {
  const later = ofFinding.filter((other) => byTime(other, drop) > 0);
  if (drop.authority === "agent") return !later.some(({ source }) => source === "stage");
  return tallyOf([drop, ...later.filter(({ source }) => source === "verdict")]).staged !== null;
}

/** Adds all that one finding's decisions count for, or with `sign` -1 takes it away. */
export function countInto(totals: TotalsByKey, ofFinding: readonly Decision[], sign: 1 | -1): void {
  for (const decision of ofFinding) {
    const { kind, isDry } = decision;
    if (isDry) {
      if (kind !== "posted") add(totals, decision, "dry", sign);
      continue;
    }
    if (kind === "kept" || kind === "edited") add(totals, decision, kind, sign);
    if (kind === "dropped" && dropStands(decision, ofFinding)) add(totals, decision, kind, sign);
    if (decision.isImported) add(totals, decision, "imported", sign);
  }
  const tally = tallyOf(ofFinding.filter(({ isDry }) => !isDry));
  const bucket = bucketOf(tally);
  if (!bucket || !tally.firstPost) return;
  add(totals, tally.firstPost, bucket, sign);
  if (bucket === "fixed" && tally.fix) add(totals, tally.firstPost, "mended", sign);
}

export function isEmpty(counts: Counts): boolean {
  return COUNTERS.every((counter) => counts[counter] === 0);
}

/** Increments, so that writers on different findings never overwrite each other. */
export function addToTotals(db: Database, changes: TotalsByKey): Statement[] {
  const { repositoryId, period, facet, name } = decisionTotals;
  const set = Object.fromEntries(
    COUNTERS.map((counter) => [counter, sql.raw(`"${counter}" + excluded."${counter}"`)]),
  );
  return [...changes.values()]
    .filter((change) => !isEmpty(change))
    .map((change) =>
      db
        .insert(decisionTotals)
        .values(change)
        .onConflictDoUpdate({ target: [repositoryId, facet, period, name], set }),
    );
}

export async function readTotals(
  db: Database,
  repositoryIds: readonly number[],
  spans: readonly Span[],
  facets: readonly Total["facet"][],
): Promise<Total[]> {
  const { repositoryId, facet, period } = decisionTotals;
  const isWanted = and(inList(repositoryId, repositoryIds), inArray(facet, facets));
  // A query for each span, so that each reads one range of the primary key.
  const reads = spans.map(({ from, to }) =>
    db
      .select()
      .from(decisionTotals)
      .where(and(isWanted, between(period, from, to))),
  );
  return (await Promise.all(reads)).flat();
}
