import type { Database } from "../../platform/database.ts";
import type { NewDecision } from "../decisions/decision.ts";
import { standingsOfFindings } from "../decisions/standings.ts";

/** `exportedAs` is the id in a row: this install's own export names findings that it has. */
export type ImportedDecision = NewDecision & { exportedAs?: string };

/** An imported finding gets one decision, however its thread or its row has changed since. */
export async function withoutKnown(
  db: Database,
  candidates: readonly ImportedDecision[],
): Promise<NewDecision[]> {
  if (candidates.length === 0) return [];
  const idsOf = ({ findingId, exportedAs }: ImportedDecision): string[] =>
    [findingId, exportedAs].filter((id) => typeof id === "string");
  const standings = await standingsOfFindings(db, candidates.flatMap(idsOf));
  const known = new Set(standings.map((row) => `${row.repositoryId} ${row.findingId}`));
  return candidates.filter((candidate) => {
    const { repositoryId, findingId } = candidate;
    const isKnown = idsOf(candidate).some((id) => known.has(`${repositoryId} ${id}`));
    known.add(`${repositoryId} ${findingId}`);
    return !isKnown;
  });
}
