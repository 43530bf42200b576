import { sql } from "drizzle-orm";

import type { Database, Statement } from "../platform/database.ts";
import type { PullKey } from "../pulls/run-message.ts";
import type { Entry } from "./reconcile.ts";
import { type FindingChange, type ReconciledRound, roundChanges } from "./round-changes.ts";
import { ofPull, updateFinding } from "./store.ts";
import { findings, runFindings } from "./tables.ts";

interface RoundRecord extends ReconciledRound {
  pull: PullKey;
  /** One time for all its new findings, so that lists keep them together. */
  at: number;
}

function statementOf(db: Database, { pull, at }: RoundRecord, change: FindingChange): Statement {
  if (change.kind === "update") return updateFinding(db, change.id, change.values, change.from);
  const { repositoryId, number: pullNumber } = pull;
  const number = sql`(select coalesce(max(number), 0) + 1 from ${findings} where ${ofPull(pull)})`;
  const row = { ...change.values, id: change.id, repositoryId, pullNumber, number, createdAt: at };
  return db.insert(findings).values(row);
}

function linkStatement(db: Database, runId: string, entry: Entry): Statement {
  const { path, line, severity, title, body } = entry.content;
  return db.insert(runFindings).values({
    runId,
    findingId: entry.id,
    role: entry.role,
    raised: entry.raised ? { path, line, severity, title, body } : null,
    hiddenBy: entry.hidden?.by,
    note: entry.hidden?.reason ?? entry.fixedBecause,
  });
}

/** For the batch that stores a run, which is also where new findings get their numbers. */
export function recordRound(db: Database, round: RoundRecord): Statement[] {
  return [
    ...roundChanges(round).map((change) => statementOf(db, round, change)),
    ...round.entries.map((entry) => linkStatement(db, round.runId, entry)),
  ];
}
