import type { Coverage, UnreadReason } from "../contract/run-output.ts";
import { countOf } from "../platform/text/lines.ts";
import type { Change } from "./input.ts";
import type { EngineFailure } from "./outcome.ts";
import type { Part } from "./parts.ts";
import type { LoadedDiffs } from "./reading.ts";

export interface MissedPart {
  part: Part;
  failure: EngineFailure;
}

/** A file that spans several parts counts as read only if all of them were. */
export function coverageOf(
  change: Change,
  loaded: LoadedDiffs,
  missed: readonly MissedPart[],
): Coverage {
  const { diffs, skipped, claimed, cut } = loaded;
  const unread = new Map<string, UnreadReason>(
    loaded.unread.map(({ path, reason }) => [path, reason]),
  );
  for (const { part, failure } of missed) {
    for (const path of part.paths) unread.set(path, failure.refused ? "budget" : "model");
  }
  return {
    totalFiles: Math.max(change.totalFiles, change.files.length),
    reviewedFiles: diffs.filter(({ file }) => !unread.has(file.path)).length,
    skipped,
    unread: Array.from(unread, ([path, reason]) => ({ path, reason })),
    unlistedFiles: Math.max(0, change.totalFiles - change.files.length),
    ...(claimed.length > 0 && { claimed }),
    ...(cut.length > 0 && { cut }),
  };
}

/** Every reason for which a run is partial, each said once. Null when there is none. */
export function shortfallOf(coverage: Coverage, problems: readonly string[]): string | null {
  const sentences = new Set<string>();
  if (coverage.unread.length > 0) {
    sentences.add(`${countOf(coverage.unread.length, "file")} could not be read.`);
  }
  if (coverage.unlistedFiles > 0) {
    sentences.add(`GitHub left ${countOf(coverage.unlistedFiles, "changed file")} off its list.`);
  }
  for (const problem of problems) sentences.add(problem);
  return sentences.size > 0 ? [...sentences].join(" ") : null;
}
