import { sql } from "drizzle-orm";

import { type PartName, RECORDS, type Records } from "../../contract/export-records.ts";
import type { Part, Source, Target } from "./part.ts";
import { decisions, scores } from "./parts/decisions.ts";
import { findings, hiddenFindings } from "./parts/findings.ts";
import { knowledgeRevisions, library, notes, rules, skillSelectors } from "./parts/guidance.ts";
import { learningMatches, learnings } from "./parts/learnings.ts";
import { misses } from "./parts/misses.ts";
import { merges, outcomes } from "./parts/outcomes.ts";
import { answers, pauses, replies } from "./parts/replies.ts";
import { revisions } from "./parts/revisions.ts";
import { defaults, overrides } from "./parts/settings.ts";
import { dismissals, promotedFindings, promotions } from "./parts/suggestions.ts";

const PAGE_SIZE = 200;

const PARTS: { [Name in PartName]: Part<Name> } = {
  defaults,
  "repository-settings": overrides,
  learnings,
  revisions,
  "skill-selectors": skillSelectors,
  library,
  "knowledge-revisions": knowledgeRevisions,
  rules,
  notes,
  promotions,
  "promoted-findings": promotedFindings,
  dismissals,
  scores,
  decisions,
  findings,
  merges,
  outcomes,
  misses,
  "learning-matches": learningMatches,
  replies,
  answers,
  pauses,
  "hidden-findings": hiddenFindings,
};

/**
 * The records among the next rows of a part's table. A page is a span of rows, visible or not, so
 * that it costs the same however few of them the caller may see.
 */
export async function readPart(
  source: Omit<Source, "inPage">,
  name: PartName,
  after: number,
): Promise<{ records: Records[PartName][]; next: number | null }> {
  const part = PARTS[name];
  const { table, pageSize = PAGE_SIZE } = part;
  const rowid = sql<number>`${table}.rowid`;
  const span = await source.db
    .select({ rowid })
    .from(table)
    .where(sql`${rowid} > ${after}`)
    .orderBy(rowid)
    .limit(pageSize);
  const last = span.at(-1)?.rowid ?? after;
  const found = await part.read({
    ...source,
    inPage: sql`${rowid} > ${after} and ${rowid} <= ${last}`,
  });
  // Parsing drops the columns that the format does not have.
  const records = found.map((record) => RECORDS.shape[name].parse(record));
  return { records, next: span.length === pageSize ? last : null };
}

export function restorePart<Name extends PartName>(
  target: Target,
  name: Name,
  records: Records[Name][],
): Promise<boolean[]> {
  return PARTS[name].restore(target, records);
}
