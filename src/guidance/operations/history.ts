import { createTwoFilesPatch } from "diff";
import { z } from "zod";

import type {
  ComparedRevision,
  RevisionHistory,
  RevisionSummary,
} from "../../contract/api/revisions.ts";
import type { Context } from "../../install/operations/context.ts";
import { pageOf, readCursor } from "../../install/operations/paging.ts";
import { Fault } from "../../platform/fault.ts";
import { isoTime } from "../../platform/time.ts";
import { listRevisions, readRevision, type Revision, type RevisionInfo } from "../revisions.ts";

// What skills and profiles share.

/** Comparing takes time that grows with the square of the number of changed lines. */
const MAX_CHANGED_LINES = 3000;

export function summaryOf(info: RevisionInfo): RevisionSummary {
  return { ...info, savedAt: isoTime(info.savedAt) };
}

export async function historyOf(
  { db }: Context,
  document: string,
  { cursor, limit }: { cursor?: string; limit: number },
): Promise<RevisionHistory> {
  const before = readCursor(z.int(), cursor);
  const found = await listRevisions(db, document, { limit: limit + 1, before });
  const { rows, nextCursor } = pageOf(found, limit, ({ revision }) => revision);
  return { revisions: rows.map(summaryOf), nextCursor };
}

export async function requireRevision(
  { install }: Context,
  document: string,
  revision: number,
): Promise<Revision> {
  const found = await readRevision(install, document, revision);
  if (!found) throw new Fault("not_found", `There is no revision ${revision}.`);
  if (found.markdown !== null || found.cleared) return found;
  throw new Fault("not_found", `The text of revision ${revision} is missing from R2.`);
}

export async function compareRevision(
  context: Context,
  document: string,
  { revision, against }: { revision: number; against?: number },
): Promise<ComparedRevision> {
  const shown = await requireRevision(context, document, revision);
  const other = against ?? shown.parent;
  const base = other === null ? null : await requireRevision(context, document, other);
  const diff = createTwoFilesPatch(
    `revision ${other ?? 0}`,
    `revision ${revision}`,
    base?.markdown ?? "",
    shown.markdown ?? "",
    undefined,
    undefined,
    { maxEditLength: MAX_CHANGED_LINES },
  );
  const tooMany = `More than ${MAX_CHANGED_LINES} lines differ.`;
  return { ...summaryOf(shown), markdown: shown.markdown, diff: diff ?? tooMany };
}
