import type { Effort } from "../contract/vocabulary.ts";
import { type ChangedFile, changedLines } from "../platform/diff/changed-file.ts";
import { linesToRead } from "./survey/long-lines.ts";
import type { Treatment } from "./survey/treatment.ts";

const QUICK_UP_TO = { files: 3, lines: 40 };
const DEEP_ABOVE = { files: 15, lines: 500 };

/** Tool calls allowed in one conversation. Each member of the deep panel has its own. */
export const TOOL_ALLOWANCE: Record<Effort, number> = { quick: 10, standard: 30, deep: 30 };

/** The files with lines that a review sets out to read, each counted as it will be shown. */
export function reviewableFiles(
  files: readonly ChangedFile[],
  treatments: readonly Treatment[],
): ChangedFile[] {
  const byPath = new Map(treatments.map((treatment) => [treatment.path, treatment]));
  return files.flatMap((file) => {
    const treatment = byPath.get(file.path);
    if (!treatment || "skipped" in treatment) return [];
    if ("unread" in treatment) return treatment.isClaimed ? [] : file;
    const { hunks } = treatment;
    if (!hunks) return file;
    const [additions, deletions] = [linesToRead(hunks, "added"), linesToRead(hunks, "removed")];
    return hunks.length > 0 ? { ...file, additions, deletions } : [];
  });
}

/** Files that only claim to be generated get the room that the rest of the change leaves. */
export function withinLineLimit(
  files: readonly ChangedFile[],
  treatments: readonly Treatment[],
  maxLines: number,
): Treatment[] {
  const lines = new Map(
    reviewableFiles(files, treatments).map((file) => [file.path, changedLines([file])]),
  );
  let room = maxLines;
  for (const { path, isClaimed } of treatments) if (!isClaimed) room -= lines.get(path) ?? 0;
  return treatments.map((treatment) => {
    const { path, isClaimed } = treatment;
    const needed = isClaimed ? (lines.get(path) ?? 0) : 0;
    if (needed > Math.max(0, room)) return { path, isClaimed, unread: "too_large" };
    room -= needed;
    return treatment;
  });
}

export function effortFor(size: { files: number; lines: number; isProfiled: boolean }): Effort {
  const { files, lines, isProfiled } = size;
  if (files > DEEP_ABOVE.files || lines > DEEP_ABOVE.lines) return "deep";
  return files > QUICK_UP_TO.files || lines > QUICK_UP_TO.lines || isProfiled
    ? "standard"
    : "quick";
}

export function chooseEffort(
  reviewable: readonly ChangedFile[],
  profiledPaths: readonly string[],
): Effort {
  const isProfiled = reviewable.some((file) => profiledPaths.includes(file.path));
  return effortFor({ files: reviewable.length, lines: changedLines(reviewable), isProfiled });
}
