import { eq, sql } from "drizzle-orm";

import type { Records } from "../../../contract/export-records.ts";
import { LearnedHiding } from "../../../contract/vocabulary.ts";
import { type Finding, NOT_HIDDEN } from "../../../findings/store.ts";
import { findings as table } from "../../../findings/tables.ts";
import type { Decision } from "../../../learning/decisions/decision.ts";
import { byFinding, decisionsOfFindings } from "../../../learning/decisions/log.ts";
import { tallyOf } from "../../../learning/decisions/tally.ts";
import { draftedFindings } from "../../../learning/learnings/tables.ts";
import { suppressingVerdict } from "../../../learning/verdicts/effect.ts";
import { setSuppression } from "../../../learning/verdicts/suppression.ts";
import { suppressions } from "../../../learning/verdicts/tables.ts";
import type { Database, Statement } from "../../../platform/database.ts";
import { isoTime } from "../../../platform/time.ts";
import { type Part, type Source, type Target, writeEach } from "../part.ts";
import { epochOrNull, isoOrNull } from "../times.ts";

type FindingRecord = Records["findings" | "hidden-findings"];
type Exported = Omit<Records["findings"], "status"> &
  Pick<Finding, "status" | keyof typeof NOT_HIDDEN>;

function statementsOf(db: Database, record: FindingRecord, log: Decision[]): Statement[] {
  const { liftedThrough, isDrafted, createdAt, postedAt, ...content } = record;
  const times = { createdAt: Date.parse(createdAt), postedAt: epochOrNull(postedAt) };
  const finding: Finding = { ...NOT_HIDDEN, ...content, ...times };
  const findingId = finding.id;
  const lift = db
    .update(suppressions)
    .set({ liftedThrough: epochOrNull(liftedThrough) ?? 0 })
    .where(eq(suppressions.findingId, findingId));
  return [
    setSuppression(db, findingId, suppressingVerdict(finding, tallyOf(log))),
    ...(liftedThrough ? [lift] : []),
    ...(isDrafted ? [db.insert(draftedFindings).values({ findingId }).onConflictDoNothing()] : []),
    db.insert(table).values(finding).onConflictDoNothing(),
  ];
}

async function readFindings({ db, inPage, sees }: Source): Promise<Exported[]> {
  const rows = await db
    .select({
      finding: table,
      liftedThrough: suppressions.liftedThrough,
      draftedId: draftedFindings.findingId,
    })
    .from(table)
    .leftJoin(suppressions, eq(suppressions.findingId, table.id))
    .leftJoin(draftedFindings, eq(draftedFindings.findingId, table.id))
    .where(inPage)
    .orderBy(sql`${table}.rowid`);
  return rows
    .filter(({ finding }) => sees(finding.repositoryId))
    .map(({ finding, liftedThrough, draftedId }) => ({
      ...finding,
      createdAt: isoTime(finding.createdAt),
      postedAt: isoOrNull(finding.postedAt),
      liftedThrough: isoOrNull(liftedThrough),
      isDrafted: draftedId !== null,
    }));
}

async function restoreFindings(target: Target, records: FindingRecord[]): Promise<boolean[]> {
  const ids = records.map(({ id }) => id);
  const logs = byFinding(await decisionsOfFindings(target.db, ids));
  return writeEach(target, records, (record) =>
    statementsOf(target.db, record, logs.get(record.id) ?? []),
  );
}

/** A rejected finding goes on hiding its like, and an open one keeps its number and its thread. */
export const findings: Part<"findings"> = {
  table,
  read: async (source) =>
    (await readFindings(source)).flatMap(({ status, ...record }) =>
      status === "staged" || status === "hidden" ? [] : { ...record, status },
    ),
  restore: restoreFindings,
};

export const hiddenFindings: Part<"hidden-findings"> = {
  table,
  read: async (source) =>
    (await readFindings(source)).flatMap(({ status, ...record }) => {
      const hiddenBy = LearnedHiding.safeParse(record.hiddenBy).data;
      return status === "hidden" && hiddenBy ? { ...record, status, hiddenBy } : [];
    }),
  restore: restoreFindings,
};
