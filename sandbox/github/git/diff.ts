import { DIFF_TREE, type FileDiff, parseGitDiff } from "../../../src/platform/diff/git-diff.ts";
import type { Git } from "./run.ts";

export type { FileDiff };

export const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";
const PATCH_LIMITS = { characters: 300_000, lines: 20_000 };

export interface DiffRow {
  kind: "hunk" | "context" | "added" | "deleted" | "note";
  text: string;
  /** The index of this row's hunk header. A row's own index is GitHub's `position`. */
  hunk: number;
  LEFT?: number;
  RIGHT?: number;
}

export function diffCommits(git: Git, from: string, to: string): Promise<FileDiff[]> {
  if (from === to) return Promise.resolve([]);
  return git.read([...DIFF_TREE, from, to], parseGitDiff);
}

/** What GitHub shows of a file's diff: nothing, if it is binary or too large. */
export function patchOf(file: FileDiff): string | undefined {
  const tooLarge =
    file.hunks.length > PATCH_LIMITS.characters ||
    file.additions + file.deletions > PATCH_LIMITS.lines;
  return file.hunks === "" || tooLarge ? undefined : file.hunks;
}

export function rowsOf(hunks: string | undefined): DiffRow[] {
  if (!hunks) return [];
  let [left, right, hunk] = [0, 0, 0];
  return hunks.split("\n").map((text, index): DiffRow => {
    const header = /^@@ -(\d+)(?:,\d+)? \+(\d+)/.exec(text);
    if (header) {
      [left, right, hunk] = [Number(header[1]), Number(header[2]), index];
      return { kind: "hunk", text, hunk };
    }
    if (text.startsWith("+")) return { kind: "added", text, hunk, RIGHT: right++ };
    if (text.startsWith("-")) return { kind: "deleted", text, hunk, LEFT: left++ };
    if (text.startsWith("\\")) return { kind: "note", text, hunk };
    return { kind: "context", text, hunk, LEFT: left++, RIGHT: right++ };
  });
}

/** Where a line of the old file is in the new one, or undefined if it was changed. */
export function followLine(rows: DiffRow[], line: number): number | undefined {
  let shift = 0;
  for (const row of rows) {
    if (row.LEFT === line) return row.RIGHT;
    if (row.LEFT !== undefined && row.LEFT > line) break;
    if (row.kind === "added") shift += 1;
    if (row.kind === "deleted") shift -= 1;
  }
  return line + shift;
}
