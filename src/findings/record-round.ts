import { sql } from "drizzle-orm";

import { compareSeverity } from "../contract/vocabulary.ts";
import type { Hiding, Ruling } from "../engine/outcome.ts";
import type { Database, Statement } from "../platform/database.ts";
import type { ChangedFile } from "../platform/diff/changed-file.ts";
import type { PullKey } from "../pulls/run-message.ts";
import { fingerprintOf } from "./identity.ts";
import { byProminence, type Entry } from "./reconcile.ts";
import { type Finding, NOT_HIDDEN, ofPull, updateFinding } from "./store.ts";
import { findings, runFindings } from "./tables.ts";
import type { Place, Tracked } from "./track.ts";

interface RoundRecord {
  pull: PullKey;
  runId: string;
  headSha: string;
  files: readonly ChangedFile[];
  entries: readonly Entry[];
  earlier: readonly Tracked[];
  rulings: readonly Ruling[];
  /** One time for all its new findings, so that lists keep them together. */
  at: number;
}

type Visibility = Pick<Finding, "status" | "hiddenBy" | "hiddenReason" | "hiddenRef">;

export function hiddenAs({ by, reason, ref }: Hiding): Visibility {
  return { status: "hidden", hiddenBy: by, hiddenReason: reason, hiddenRef: ref };
}

function placed({ path, line, endLine, quote, blobSha }: Place): Place & { fingerprint: string } {
  return { path, line, endLine, quote, blobSha, fingerprint: fingerprintOf({ path, quote }) };
}

function entryStatements(
  db: Database,
  round: RoundRecord,
  entry: Entry,
  blobSha: string | null,
): Statement[] {
  const { id, role, earlier, content, hidden } = entry;
  const visibility: Visibility = hidden ? hiddenAs(hidden) : { status: "staged", ...NOT_HIDDEN };
  const place = placed({ ...content, blobSha });
  const fresh = { ...content, ...place, ...visibility, runId: round.runId, headSha: round.headSha };

  if (!earlier) {
    const { repositoryId, number: pullNumber } = round.pull;
    const number = sql`(select coalesce(max(number), 0) + 1 from ${findings} where ${ofPull(round.pull)})`;
    const row = { ...fresh, id, repositoryId, pullNumber, number, createdAt: round.at };
    return [db.insert(findings).values(row)];
  }

  const update = (changes: Partial<Finding>): Statement[] => [
    updateFinding(db, id, changes, earlier.status),
  ];
  switch (role) {
    case "offered":
    case "reopened":
      return update({ ...fresh, uneditedBody: null });
    case "carried":
      return update({ runId: round.runId });
    case "fixed":
      return update({ status: "fixed" });
    case "repeated": {
      // Its posted wording stays, but the gate must learn if it has turned out worse.
      const isWorse = compareSeverity(content.severity, earlier.severity) < 0;
      const severity = isWorse ? content.severity : earlier.severity;
      const category = content.category === "security" ? content.category : earlier.category;
      return update({ ...place, severity, category });
    }
    case "hidden":
      if (earlier.status === "hidden" && entry.raised) return update(fresh);
      return earlier.status === "staged" ? update(visibility) : [];
  }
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
  const blobs = new Map(round.files.map((file) => [file.path, file.blobSha]));
  const moves = round.earlier.flatMap((finding) => {
    const ruled = round.rulings.find(({ number }) => number === finding.number)?.location;
    if (!finding.stands && !ruled) return [];
    const place = placed({ ...finding, ...ruled, blobSha: blobs.get(finding.path) ?? null });
    return [updateFinding(db, finding.id, place)];
  });
  const changes = round.entries
    .toSorted(byProminence)
    .flatMap((entry) => [
      ...entryStatements(db, round, entry, blobs.get(entry.content.path) ?? null),
      linkStatement(db, round.runId, entry),
    ]);
  return [...moves, ...changes];
}
