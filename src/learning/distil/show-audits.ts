import { learningLabel } from "../../contract/learning.ts";
import type { Hiding } from "../../engine/outcome.ts";
import type { Entry } from "../../findings/reconcile.ts";
import type { Statement } from "../../platform/database.ts";
import { codeSpan } from "../../platform/text/markdown.ts";
import type { PullScope } from "../../pulls/scope.ts";
import { learningsByIds } from "../learnings/queries.ts";
import { isAuditDue } from "./audit.ts";
import { isAudited, liveRecords } from "./live-record.ts";
import { learningMatches } from "./tables.ts";

interface Audited {
  entries: Entry[];
  /** The judge's hidings that were set aside. */
  overruled: Hiding[];
  footnotes: string[];
  /** For the batch that stores the run. */
  statements: Statement[];
}

function hiderOf({ hidden, earlier }: Entry): number | null {
  return hidden?.by === "learning" && earlier === null ? Number(hidden.ref?.slice(1)) : null;
}

/** Adds what learnings hid in this round to their records, and shows a sample of it all the same. */
export async function showAudits(
  { install: { db }, repositoryId }: PullScope,
  entries: readonly Entry[],
): Promise<Audited> {
  const ids = entries.flatMap((entry) => hiderOf(entry) ?? []);
  const learnings = ids.length > 0 ? await learningsByIds(db, ids) : [];
  const records = await liveRecords(db, learnings);
  const audited: Audited = { entries: [], overruled: [], footnotes: [], statements: [] };

  for (const entry of entries) {
    const learning = learnings.find(({ id }) => id === hiderOf(entry));
    const record = learning && records.get(learning.id);
    if (!record || !entry.hidden) {
      audited.entries.push(entry);
      continue;
    }
    const isAudit = isAudited(learning) && isAuditDue(record);
    record.matched += 1;
    const match = { findingId: entry.id, learningId: learning.id, repositoryId, isAudit };
    audited.statements.push(db.insert(learningMatches).values(match).onConflictDoNothing());
    audited.entries.push(isAudit ? { ...entry, role: "offered", hidden: null } : entry);
    if (!isAudit) continue;
    audited.overruled.push(entry.hidden);
    audited.footnotes.push(
      `${learningLabel(learning.id)} covers a finding on ${codeSpan(entry.content.path)}, which is shown anyway to test that learning. Rate or fix it as usual.`,
    );
  }
  return audited;
}
