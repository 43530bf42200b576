import type { Severity } from "../contract/vocabulary.ts";
import type { ChangedFile } from "../platform/diff/changed-file.ts";
import { parseHunks } from "../platform/diff/hunks.ts";
import { areCloseBy } from "./identity.ts";
import type { Tracked } from "./track.ts";

interface Round {
  headSha: string;
  /** Every file of the pull request. */
  files: readonly ChangedFile[];
  /** What is new since the last round. Null in a full review. */
  increment: readonly ChangedFile[] | null;
  blockOn: readonly Severity[];
}

/** Whether the judge should rule on an open finding in this round. */
export function mayBeFixed(finding: Tracked, round: Round): boolean {
  const { headSha, files, increment, blockOn } = round;
  if (!finding.stands) return true;
  if (finding.headSha === headSha) return false;
  // Its fix may be in any file, and a missed one would hold the gate.
  if (blockOn.includes(finding.severity)) return true;
  // A full review cannot tell what changed.
  if (increment === null) return true;
  // Its file was taken back out, or it is a caller that the change broke and may mend elsewhere.
  if (!files.some(({ path }) => path === finding.path)) return true;
  // A fix often leaves the quoted line alone and adds a guard beside it.
  return parseHunks(increment.find(({ path }) => path === finding.path)?.patch ?? null)
    .flatMap((hunk) => hunk.lines)
    .some(({ kind, line }) => kind !== "context" && areCloseBy(finding, { line, endLine: null }));
}
