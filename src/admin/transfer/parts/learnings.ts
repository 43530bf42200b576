import type { Records } from "../../../contract/export-records.ts";
import { learningMatches as matches } from "../../../learning/distil/tables.ts";
import { INSTALL_LEVEL, type Learning } from "../../../learning/learnings/learning.ts";
import { learnings as table, type Vote } from "../../../learning/learnings/tables.ts";
import { isoTime } from "../../../platform/time.ts";
import type { PullKey } from "../../../pulls/run-message.ts";
import { AS_WRITTEN, type Part, type Source, writeEach } from "../part.ts";
import { epochOrNull, isoOrNull, withEpochTime, withIsoTime } from "../times.ts";

type Exported = Records["learnings"];

function exported(learning: Learning, sees: Source["sees"]): Exported {
  const pullOf = (pull: PullKey | null): PullKey | null =>
    pull && sees(pull.repositoryId) ? pull : null;
  const voteOf = (vote: Vote | null): Exported["added"] =>
    vote && { ...withIsoTime(vote), pull: pullOf(vote.pull) };
  return {
    ...learning,
    repositoryId: learning.level === "install" ? null : learning.repositoryId,
    added: voteOf(learning.added),
    proposal: voteOf(learning.proposal),
    confirmation: voteOf(learning.confirmation),
    lastHit: pullOf(learning.lastHit),
    createdAt: isoTime(learning.createdAt),
    stoppedAt: isoOrNull(learning.stoppedAt),
    expiresAt: isoTime(learning.expiresAt),
  };
}

function stored(record: Exported): Learning {
  const { added, proposal, confirmation } = record;
  return {
    ...record,
    repositoryId: record.repositoryId ?? INSTALL_LEVEL,
    added: added && withEpochTime(added),
    proposal: proposal && withEpochTime(proposal),
    confirmation: confirmation && withEpochTime(confirmation),
    createdAt: Date.parse(record.createdAt),
    stoppedAt: epochOrNull(record.stoppedAt),
    expiresAt: Date.parse(record.expiresAt),
  };
}

/** Deleted ones too: they hold their number, and the key that stops a job from adding them again. */
export const learnings: Part<"learnings"> = {
  table,
  async read({ db, inPage, sees }) {
    const rows = await db.select().from(table).where(inPage).orderBy(AS_WRITTEN);
    return rows.filter(({ origins }) => origins.every(sees)).map((row) => exported(row, sees));
  },
  restore: (target, records) =>
    writeEach(target, records, (record) =>
      target.db.insert(table).values(stored(record)).onConflictDoNothing(),
    ),
};

export const learningMatches: Part<"learning-matches"> = {
  table: matches,
  async read({ db, inPage, sees }) {
    const rows = await db.select().from(matches).where(inPage).orderBy(AS_WRITTEN);
    return rows.filter(({ repositoryId }) => sees(repositoryId));
  },
  restore: (target, records) =>
    writeEach(target, records, (record) =>
      target.db.insert(matches).values(record).onConflictDoNothing(),
    ),
};
