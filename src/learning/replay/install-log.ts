import type { HistoryRow, ReplayTotals } from "../../contract/history.ts";
import type { Database } from "../../platform/database.ts";
import { type Decided, latestDecided } from "../decisions/decided.ts";
import { replay } from "./replay.ts";

const DECISIONS_REPLAYED = 5000;

export interface LogReplay extends ReplayTotals {
  decisions: number;
  truncated: boolean;
  span: { from: number; to: number } | null;
}

function historyRowOf(decided: Decided): HistoryRow {
  const { findingId, repositoryId, pullNumber, standing } = decided;
  const { title, body, path, severity, category, reason, note } = decided;
  const place = { id: findingId, repo: String(repositoryId), pr: pullNumber ?? 0 };
  const why = { reason: reason ?? undefined, note: note ?? undefined };
  return { ...place, title, body, path, severity, category, outcome: standing, ...why };
}

/** One repository's latest decided findings as a history, oldest first. */
export async function latestHistory(db: Database, repositoryId: number): Promise<HistoryRow[]> {
  const query = { limit: DECISIONS_REPLAYED, withProtected: true };
  return (await latestDecided(db, [repositoryId], query)).map(historyRowOf).reverse();
}

/** Starts from an empty memory, and leaves the install's own untouched. */
export async function replayLatest(
  db: Database,
  repositoryIds: readonly number[],
): Promise<LogReplay> {
  const query = { limit: DECISIONS_REPLAYED + 1, withProtected: true };
  const latest = await latestDecided(db, repositoryIds, query);
  const history = latest.slice(0, DECISIONS_REPLAYED).reverse();
  const [first, last] = [history.at(0), history.at(-1)];
  return {
    ...(await replay(history.map(historyRowOf))),
    decisions: history.length,
    truncated: latest.length > history.length,
    span: first && last ? { from: first.at, to: last.at } : null,
  };
}
