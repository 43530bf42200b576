import type { Coverage } from "../contract/run-output.ts";
import type { ChangedFile } from "../platform/diff/changed-file.ts";
import { type Hunk, parseHunks } from "../platform/diff/hunks.ts";
import type { DescribeInput } from "./input.ts";
import { riskiestFirst } from "./risk.ts";
import type { Treatment } from "./survey/treatment.ts";
import { unsurveyedVerdict } from "./survey/unsurveyed.ts";

export interface FileDiff {
  file: ChangedFile;
  hunks: Hunk[];
  /** What the model is told beside the diff, such as a change of mode. */
  notes: string[];
}

/** What a run will show to the model, and why not the rest. */
export interface LoadedDiffs extends Required<
  Pick<Coverage, "skipped" | "unread" | "claimed" | "cut">
> {
  /** Riskiest first, and last those that only claim to be generated. */
  diffs: FileDiff[];
}

export function loadDiffs(
  { change, guidance }: DescribeInput,
  increment: readonly ChangedFile[] | null,
): LoadedDiffs {
  const surveyed = new Map(change.treatments?.map((treatment) => [treatment.path, treatment]));
  const toRead = new Map((increment ?? change.files).map((file) => [file.path, file]));
  const treatments = riskiestFirst(change.files, guidance.profiledPaths)
    .map(
      (file): Treatment =>
        surveyed.get(file.path) ?? {
          path: file.path,
          ...unsurveyedVerdict(file, guidance.skippedPaths),
        },
    )
    .sort((a, b) => Number(a.isClaimed ?? false) - Number(b.isClaimed ?? false));

  const loaded: LoadedDiffs = { diffs: [], skipped: [], unread: [], claimed: [], cut: [] };
  for (const treatment of treatments) {
    const { path } = treatment;
    const file = toRead.get(path);
    if (treatment.isClaimed && (file || "unread" in treatment)) loaded.claimed.push(path);
    if ("skipped" in treatment) loaded.skipped.push({ path, reason: treatment.skipped });
    else if ("unread" in treatment) loaded.unread.push({ path, reason: treatment.unread });
    else {
      const { hunks, notes = [], cut } = treatment;
      if (file) loaded.diffs.push({ file, hunks: hunks ?? parseHunks(file.patch), notes });
      if (cut === "code") loaded.unread.push({ path, reason: "long_line" });
      else if (!file) loaded.skipped.push({ path, reason: "already_reviewed" });
      else if (cut) loaded.cut.push(path);
    }
  }
  return loaded;
}
