import type { Install } from "../../install/install.ts";
import { commit, inList, type Statement } from "../../platform/database.ts";
import { byFinding, decisionsOfFindings } from "../decisions/log.ts";
import { decisions, standings } from "../decisions/tables.ts";
import { addToTotals, countInto, type TotalsByKey } from "../decisions/totals.ts";
import { activeLearnings } from "../learnings/queries.ts";
import { suspendLearning } from "../learnings/store.ts";
import { queueExample, trainFilter } from "../preference/train.ts";
import { type ImportedDecision, importedByContent } from "./known.ts";

const UNDONE = "It was distilled from imported rows, and that import was undone.";

/**
 * Takes imported rows out of the log again, with all that was counted and learned from them. It is
 * the one exception to a log that only grows: text that was filed in the wrong place must go.
 */
export async function removeImported(
  { db }: Install,
  rows: readonly ImportedDecision[],
  audit: (repositoryId: number, count: number) => Statement,
): Promise<number> {
  const earlier = await importedByContent(db, rows);
  const wanted = [...rows, ...earlier.values()].flatMap(({ findingId }) => findingId ?? []);
  const stored = await decisionsOfFindings(db, wanted);

  for (const [repositoryId, own] of Map.groupBy(stored, (each) => each.repositoryId)) {
    const logs = byFinding(own);
    const ids = [...logs.keys()];
    for (const { id, sources } of await activeLearnings(db, repositoryId)) {
      const source = sources.find((each) => logs.has(each.id));
      if (source) await suspendLearning(db, id, { reason: UNDONE, key: source.id });
    }
    const changes: TotalsByKey = new Map();
    for (const log of logs.values()) countInto(changes, log, -1);
    await commit(db, [
      db.delete(decisions).where(inList(decisions.findingId, ids)),
      db.delete(standings).where(inList(standings.findingId, ids)),
      ...addToTotals(db, changes),
      ...own.map((decision) => queueExample(db, decision, null)),
      audit(repositoryId, ids.length),
    ]);
    await trainFilter(db, repositoryId);
  }
  return stored.length;
}
