import type { MissState } from "../../contract/miss.ts";
import { compareSeverity } from "../../contract/vocabulary.ts";
import { withoutSpace } from "../../engine/locate.ts";
import { type Finding, isClosed } from "../../findings/store.ts";
import type { ChangedFile } from "../../platform/diff/changed-file.ts";
import { parseHunks } from "../../platform/diff/hunks.ts";
import { splitLines } from "../../platform/text/lines.ts";

// Whether a review had raised a fault is read from the lines, so no model is needed to record it.

/** A fix that only adds lines, such as a guard, is about this many lines on either side. */
const AROUND_AN_INSERTION = 2;

/** A line of brackets alone is found anywhere. */
function telling(lines: readonly string[]): string[] {
  return lines.filter((line) => /[\p{L}\p{N}]/u.test(line)).map(withoutSpace);
}

export function quotesAny({ quote }: Pick<Finding, "quote">, lines: readonly string[]): boolean {
  return !new Set(telling(splitLines(quote))).isDisjointFrom(new Set(telling(lines)));
}

function linesMended({ patch }: ChangedFile): string[] {
  return parseHunks(patch).flatMap(({ lines }) => {
    const removed = lines.filter(({ kind }) => kind === "removed");
    const isBesideAddition = (_: unknown, index: number): boolean =>
      lines
        .slice(Math.max(0, index - AROUND_AN_INSERTION), index + AROUND_AN_INSERTION + 1)
        .some(({ kind }) => kind === "added");
    const mended = removed.length > 0 ? removed : lines.filter(isBesideAddition);
    return mended.filter(({ kind }) => kind !== "added").map(({ text }) => text);
  });
}

/** One that was fixed, repeated another, or lost its code says nothing of what was merged. */
export function stoodAtMerge({ status, hiddenBy }: Finding): boolean {
  return status !== "fixed" && hiddenBy !== "duplicate" && hiddenBy !== "outdated";
}

export function worstFirst(a: Finding, b: Finding): number {
  return (
    compareSeverity(a.severity, b.severity) ||
    Number(b.status === "hidden") - Number(a.status === "hidden")
  );
}

/** The findings on the lines that a later change mends, the worst first. */
export function findingsMendedBy(
  findings: readonly Finding[],
  fix: readonly ChangedFile[],
): Finding[] {
  const isMended = (finding: Finding): boolean =>
    fix.some(
      (file) =>
        (file.previousPath ?? file.path) === finding.path && quotesAny(finding, linesMended(file)),
    );
  return findings.filter((each) => stoodAtMerge(each) && isMended(each)).sort(worstFirst);
}

export function stateOf(raised: Finding | undefined): MissState {
  if (!raised) return "silent";
  if (raised.status === "hidden") return "hidden";
  return isClosed(raised.status) ? "rejected" : "ignored";
}
