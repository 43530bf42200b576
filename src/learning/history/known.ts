import type { Database } from "../../platform/database.ts";
import type { Decision, NewDecision } from "../decisions/decision.ts";
import { byFinding, decisionsOfFindings } from "../decisions/log.ts";
import { standingsOfFindings } from "../decisions/standings.ts";

export interface ImportedDecision extends NewDecision {
  /** The id in a row: this install's own export names findings that it has. */
  exportedAs?: string;
  /** The id that earlier versions gave the row, and its time if it has one. */
  byContent?: { findingId: string; at: number | null };
}

/** For each row that is in the log under the id of its content alone, that decision. */
export async function importedByContent(
  db: Database,
  candidates: readonly ImportedDecision[],
): Promise<Map<ImportedDecision, Decision>> {
  const ids = candidates.flatMap(({ byContent }) => byContent?.findingId ?? []);
  const stored = byFinding(ids.length > 0 ? await decisionsOfFindings(db, ids) : []);
  return new Map(
    candidates.flatMap((row) => {
      const [earlier] = stored.get(row.byContent?.findingId ?? "") ?? [];
      const isSame = earlier?.kind === row.kind && (row.byContent?.at ?? earlier.at) === earlier.at;
      return isSame ? [[row, earlier] as const] : [];
    }),
  );
}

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
  const earlier = await importedByContent(db, candidates);
  return candidates.filter((candidate) => {
    const { repositoryId, findingId } = candidate;
    const isKnown = idsOf(candidate).some((id) => known.has(`${repositoryId} ${id}`));
    known.add(`${repositoryId} ${findingId}`);
    return !isKnown && !earlier.has(candidate);
  });
}
