import { HistoryRow, type ReplayedRow, type ReplayTotals } from "../../contract/history.ts";
import { readJsonLines } from "../../platform/text/json-lines.ts";
import { preferenceFilter } from "../preference/filter.ts";
import { learn } from "../preference/learn.ts";
import { emptyMemory, type PreferenceMemory } from "../preference/memory.ts";

/** The rows of a history file of any length, from a file stream or a request body. */
export function readHistory(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
): AsyncIterable<HistoryRow> {
  return readJsonLines(chunks, HistoryRow);
}

// These two bound a replay's memory, whatever the history's length.
const LARGEST_BATCH = 500;
const REPOSITORIES_REMEMBERED = 200;

type History = Iterable<HistoryRow> | AsyncIterable<HistoryRow>;

/**
 * Runs a history through the filter, oldest first. A batch is judged before any of its decisions
 * is known, and what was hidden teaches nothing, as nobody would have seen it.
 */
export async function replay(
  history: History,
  onRow?: (row: ReplayedRow) => void,
): Promise<ReplayTotals> {
  const totals = { dropped: { total: 0, hidden: 0 }, kept: { total: 0, hidden: 0 } };
  const visible = emptyMemory();
  const repositories = new Map<string, PreferenceMemory>();
  let position = 0;

  for await (const { repo, rows } of batchesOf(history)) {
    const own = memoryOf(repo, repositories);
    const assess = preferenceFilter({ own, visible });
    const assessed = rows.map((row) => {
      position += 1;
      const id = row.id ?? String(position);
      const finding = { ...row, id: String(id) };
      return { id, finding, assessment: assess(finding) };
    });

    for (const { id, finding, assessment } of assessed) {
      const outcome = finding.outcome === "dropped" ? "dropped" : "kept";
      const hidden = assessment.choice === "hide";
      totals[outcome].total += 1;
      if (hidden) totals[outcome].hidden += 1;
      else learn({ finding, assessment, outcome, step: visible.step + 1 }, own, visible);
      onRow?.({ id, hidden });
    }
  }
  return totals;
}

export async function* batchesOf(
  history: History,
): AsyncGenerator<{ repo: string; rows: HistoryRow[] }> {
  let batch: { repo: string; name: string; rows: HistoryRow[] } | undefined;
  for await (const row of history) {
    const [repo, name] = [row.repo.toLowerCase(), String(row.batch ?? row.pr)];
    if (batch?.repo === repo && batch.name === name && batch.rows.length < LARGEST_BATCH) {
      batch.rows.push(row);
      continue;
    }
    if (batch) yield batch;
    batch = { repo, name, rows: [row] };
  }
  if (batch) yield batch;
}

function memoryOf(repo: string, repositories: Map<string, PreferenceMemory>): PreferenceMemory {
  const memory = repositories.get(repo) ?? freeMemory(repositories);
  repositories.delete(repo);
  repositories.set(repo, memory);
  return memory;
}

/** The repository that was idle longest gives up its own memory, but not its part in the sum. */
function freeMemory(repositories: Map<string, PreferenceMemory>): PreferenceMemory {
  const [idlest] = repositories;
  if (!idlest || repositories.size < REPOSITORIES_REMEMBERED) return emptyMemory();
  const [repo, { counts }] = idlest;
  repositories.delete(repo);
  // Reused, because the garbage collector lets dead buffers pile up by the hundred megabytes.
  return { step: 0, counts: counts.fill(0), audits: { decided: 0, kept: 0 } };
}
