import type { Coverage, UnreadReason } from "../contract/run-output.ts";
import { countOf } from "../platform/text/lines.ts";
import type { Change } from "./input.ts";
import type { EngineFailure } from "./outcome.ts";
import type { Part } from "./parts.ts";
import type { Reading } from "./reading.ts";

export interface MissedPart {
  part: Part;
  failure: EngineFailure;
}

/** A file that spans several parts counts as read only if all of them were. */
export function coverageOf(
  change: Change,
  reading: Reading,
  missed: readonly MissedPart[],
): Coverage {
  const missedPaths = new Map<string, UnreadReason>();
  for (const { part, failure } of missed) {
    for (const path of part.paths) missedPaths.set(path, failure.refused ? "budget" : "model");
  }
  return {
    totalFiles: Math.max(change.totalFiles, change.files.length),
    reviewedFiles: reading.diffs.length - missedPaths.size,
    skipped: reading.skipped,
    unread: [...reading.unread, ...Array.from(missedPaths, ([path, reason]) => ({ path, reason }))],
    unlistedFiles: Math.max(0, change.totalFiles - change.files.length),
  };
}

/** Every reason for which a run is partial, each said once. Null when there is none. */
export function shortfallOf(coverage: Coverage, setbacks: readonly string[]): string | null {
  const sentences = new Set<string>();
  if (coverage.unread.length > 0) {
    sentences.add(`${countOf(coverage.unread.length, "file")} could not be read.`);
  }
  if (coverage.unlistedFiles > 0) {
    sentences.add(`GitHub left ${countOf(coverage.unlistedFiles, "changed file")} off its list.`);
  }
  for (const setback of setbacks) sentences.add(setback);
  return sentences.size > 0 ? [...sentences].join(" ") : null;
}
