import { type ChangedFile, changedLines } from "../../platform/diff/changed-file.ts";
import { wholeHunks } from "../../platform/diff/hunks.ts";
import { hasMediaName, isLockfile } from "./names.ts";
import { claimedOrigin } from "./skip.ts";
import type { Handling } from "./treatment.ts";

const MAX_LINE_CHARS = 50_000;

/**
 * For a run whose journal was begun before changes were surveyed. Its stored requests left these
 * files out, so its coverage has to do the same.
 */
export function unsurveyedVerdict(file: ChangedFile, skippedPaths: readonly string[]): Handling {
  if (skippedPaths.includes(file.path)) return { skipped: "policy" };
  if (isLockfile(file.path)) return { skipped: "lockfile" };
  if (!file.patch && hasMediaName(file.path)) return { skipped: "binary" };
  const hunks = wholeHunks(file);
  const origin = claimedOrigin(file, hunks ?? []);
  if (origin) return { skipped: origin };
  if (file.status === "renamed" && changedLines([file]) === 0) {
    return { skipped: "no_content_change" };
  }
  if (!hunks) return { unread: "no_patch" };
  const isTooLong = hunks.some(({ lines }) =>
    lines.some(({ text }) => text.length > MAX_LINE_CHARS),
  );
  return isTooLong ? { unread: "too_large" } : {};
}
