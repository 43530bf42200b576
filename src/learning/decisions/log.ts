import { desc } from "drizzle-orm";

import type { DecisionSource, Standing } from "../../contract/decision.ts";
import { isProtected } from "../../contract/vocabulary.ts";
import { folderOf } from "../../platform/code/paths.ts";
import { type Database, inList, type Statement } from "../../platform/database.ts";
import { inMergedRuns } from "../../platform/merged-runs.ts";
import { asRow, type Decision, decisionId, type NewDecision } from "./decision.ts";
import { decisions, standings } from "./tables.ts";
import { bucketOf, leadingVerdict, standingOf, tallyOf } from "./tally.ts";
import { addToTotals, countInto, type TotalsByKey } from "./totals.ts";

interface RecentQuery {
  repositoryIds: readonly number[];
  sources: readonly DecisionSource[];
  /** The time and id of the last decision of the page before. */
  after?: readonly [number, string];
  limit: number;
}

/** Newest first. */
export function recentDecisions(db: Database, query: RecentQuery): Promise<Decision[]> {
  const { repositoryIds, sources, after, limit } = query;
  const runs = { repository_id: repositoryIds, source: sources };
  const page = inMergedRuns({ table: decisions, runs, order: ["at", "id"], after, limit });
  return db.select().from(decisions).where(page).orderBy(desc(decisions.at), desc(decisions.id));
}

export interface Appending {
  /** Those that were not in the log yet. */
  added: Decision[];
  /** The findings whose standing they change. */
  moved: { decision: Decision; standing: Standing | null }[];
  statements: Statement[];
}

export function decisionsOfFindings(
  db: Database,
  findingIds: readonly string[],
): Promise<Decision[]> {
  return db.select().from(decisions).where(inList(decisions.findingId, findingIds));
}

export function decisionsById(db: Database, ids: readonly string[]): Promise<Decision[]> {
  return db.select().from(decisions).where(inList(decisions.id, ids));
}

/** A decision without a finding is a group of its own. */
export function byFinding(rows: readonly Decision[]): Map<string, Decision[]> {
  return Map.groupBy(rows, ({ findingId, id }) => findingId ?? id);
}

/** `ofFinding` is in the order of its turns. Null for a decision without a finding. */
export function standingRow(ofFinding: readonly Decision[]): typeof standings.$inferSelect | null {
  const latest = ofFinding.at(-1);
  if (!latest?.findingId) return null;
  const tally = tallyOf(ofFinding);
  const [net, verdict] = [standingOf(tally), leadingVerdict(tally)];
  return {
    findingId: latest.findingId,
    repositoryId: latest.repositoryId,
    path: latest.path,
    folder: folderOf(latest.path),
    isProtected: ofFinding.some((decision) => isProtected(decision)),
    standing: net?.standing ?? null,
    decisionId: net?.decision.id ?? null,
    decidedAt: net?.decision.at ?? null,
    verdictId: verdict?.id ?? null,
    verdictAt: verdict?.at ?? null,
    bucket: bucketOf(tallyOf(ofFinding.filter(({ isDry }) => !isDry))),
  };
}

/** `known` holds every stored decision about these findings, and any that these repeat. */
export function appending(
  db: Database,
  known: readonly Decision[],
  incoming: readonly NewDecision[],
): Appending {
  const ids = new Set(known.map(({ id }) => id));
  const before = byFinding(known);
  const after = new Map<string, Decision[]>();
  const added: Decision[] = [];
  for (const decision of incoming) {
    const id = decisionId(decision);
    if (ids.has(id)) continue;
    ids.add(id);
    const group = decision.findingId ?? id;
    const earlier = after.get(group) ?? before.get(group) ?? [];
    const row = asRow(decision, earlier.length);
    after.set(group, [...earlier, row]);
    added.push(row);
  }

  const changes: TotalsByKey = new Map();
  const moved: Appending["moved"] = [];
  const statements: Statement[] = added.map((row) => db.insert(decisions).values(row));
  for (const [group, rows] of after) {
    const earlier = before.get(group) ?? [];
    countInto(changes, earlier, -1);
    countInto(changes, rows, 1);
    const [row, decision] = [standingRow(rows), rows.at(-1)];
    if (!row || !decision) continue;
    const target = standings.findingId;
    statements.push(db.insert(standings).values(row).onConflictDoUpdate({ target, set: row }));
    const { standing } = row;
    if (standing !== (standingRow(earlier)?.standing ?? null)) moved.push({ decision, standing });
  }
  return { added, moved, statements: [...statements, ...addToTotals(db, changes)] };
}

/**
 * The statements that append decisions to the log as it is now. If another writer gets to one of
 * these findings first, their batch fails whole on the turn that both took.
 */
export async function prepareAppend(
  db: Database,
  incoming: readonly NewDecision[],
): Promise<Appending> {
  const findingIds = incoming.flatMap(({ findingId }) => findingId ?? []);
  const loose = incoming.filter(({ findingId }) => findingId === null).map(decisionId);
  const known = await Promise.all([
    findingIds.length > 0 ? decisionsOfFindings(db, findingIds) : [],
    loose.length > 0 ? decisionsById(db, loose) : [],
  ]);
  return appending(db, known.flat(), incoming);
}
