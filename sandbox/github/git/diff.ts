import type { Git } from "./run.ts";

export const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";
const PATCH_LIMITS = { characters: 300_000, lines: 20_000 };
const STATUSES = { A: "added", D: "removed", M: "modified", R: "renamed", T: "changed" } as const;

export interface FileDiff {
  path: string;
  previousPath: string | undefined;
  status: (typeof STATUSES)[keyof typeof STATUSES];
  sha: string;
  additions: number;
  deletions: number;
  /** The hunks, whatever their size. Empty for a binary file or a pure rename. */
  hunks: string;
  /** This file's part of the whole diff, headers included. */
  text: string;
}

export interface DiffRow {
  kind: "hunk" | "context" | "added" | "deleted" | "note";
  text: string;
  /** The index of this row's hunk header. A row's own index is GitHub's `position`. */
  hunk: number;
  LEFT?: number;
  RIGHT?: number;
}

function countLines(hunks: string, mark: string): number {
  return hunks.split(`\n${mark}`).length - 1;
}

function parseDiff(output: Buffer): FileDiff[] {
  const text = output.toString();
  if (text === "") return [];
  const end = text.indexOf("\0\0");
  const fields = text.slice(0, end).split("\0").values();
  const sections = text
    .slice(end + 2)
    .split(/(?<=\n)(?=diff --git )/)
    .values();
  const files: FileDiff[] = [];
  for (const summary of fields) {
    const [, , oldSha = "", newSha = "", letter = ""] = summary.split(" ");
    const status =
      Object.entries(STATUSES).find(([key]) => letter.startsWith(key))?.[1] ?? "modified";
    const previousPath = status === "renamed" ? fields.next().value : undefined;
    // git prints a change of type as a deletion and then an addition.
    const parts = Array.from(
      { length: status === "changed" ? 2 : 1 },
      () => sections.next().value ?? "",
    );
    const hunks = parts
      .filter((part) => part.includes("\n@@ "))
      .map((part) => part.slice(part.indexOf("\n@@ ") + 1, -1))
      .join("\n");
    files.push({
      path: fields.next().value ?? "",
      previousPath,
      status,
      sha: status === "removed" ? oldSha : newSha,
      additions: countLines(hunks, "+"),
      deletions: countLines(hunks, "-"),
      hunks,
      text: parts.join(""),
    });
  }
  return files;
}

export function diffCommits(git: Git, from: string, to: string): Promise<FileDiff[]> {
  if (from === to) return Promise.resolve([]);
  return git.read(["diff-tree", "-r", "-M", "-z", "--raw", "-p", from, to], parseDiff);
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
