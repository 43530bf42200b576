import type { Effort } from "../contract/vocabulary.ts";
import { type ChangedFile, changedLines } from "../platform/diff/changed-file.ts";
import { classifyFile } from "../platform/diff/classify.ts";

const QUICK_UP_TO = { files: 3, lines: 40 };
const DEEP_ABOVE = { files: 15, lines: 500 };

/** Tool calls allowed in one conversation. Each member of the deep panel has its own. */
export const TOOL_ALLOWANCE: Record<Effort, number> = { quick: 10, standard: 30, deep: 30 };

/** The files that a review sets out to read. */
export function reviewableFiles(
  files: readonly ChangedFile[],
  skippedPaths: readonly string[],
): ChangedFile[] {
  const skipped = new Set(skippedPaths);
  return files.filter((file) => !skipped.has(file.path) && classifyFile(file) === null);
}

export function chooseEffort(
  reviewable: readonly ChangedFile[],
  profiledPaths: readonly string[],
): Effort {
  const lines = changedLines(reviewable);
  if (reviewable.length > DEEP_ABOVE.files || lines > DEEP_ABOVE.lines) return "deep";
  if (reviewable.length > QUICK_UP_TO.files || lines > QUICK_UP_TO.lines) return "standard";
  return reviewable.some((file) => profiledPaths.includes(file.path)) ? "standard" : "quick";
}
