import { diffCommits, followLine, patchOf, rowsOf, type DiffRow } from "./git/diff.ts";
import { mergeBaseOf } from "./git/objects.ts";
import type { PullScope } from "./hub.ts";
import type { Placement, ReviewComment, Side } from "./records.ts";
import { found, Refusal } from "./refusal.ts";

export interface Anchor {
  path: string;
  /** Absent on a comment about the whole file. */
  line?: number | undefined;
  side?: Side | undefined;
  startLine?: number | undefined;
  startSide?: Side | undefined;
}

export type Anchored = Pick<
  ReviewComment,
  "original" | "diffHunk" | "subjectType" | "side" | "startSide"
>;

/** Like GitHub's, this refusal does not say which comment is at fault. */
export function unprocessable(reason: string): Refusal {
  return new Refusal(422, "Unprocessable Entity", [reason]);
}

/** RIGHT takes added and context lines; LEFT takes deleted ones only. */
function positionOf(rows: DiffRow[], side: Side, line: number): number {
  return rows.findIndex(
    (row) => row[side] === line && (side === "RIGHT" || row.kind === "deleted"),
  );
}

/** Checks an anchor against the pull request's diff as it was at `commitId`. */
export async function anchorAt(
  { hub, repo, pull }: PullScope,
  commitId: string,
  anchor: Anchor,
): Promise<Anchored> {
  const git = hub.git(repo);
  const mergeBase =
    commitId === pull.headSha
      ? pull.mergeBase
      : found(await mergeBaseOf(git, pull.baseSha, commitId));
  const { path, line, startLine, side = "RIGHT", startSide } = anchor;
  const file = (await diffCommits(git, mergeBase, commitId)).find(
    (changed) => changed.path === path,
  );
  if (!file) throw unprocessable("Path could not be resolved");
  const whole: Placement = {
    commitId,
    mergeBase,
    path,
    line: null,
    startLine: null,
    position: null,
  };
  if (line === undefined)
    return { original: whole, diffHunk: "", subjectType: "file", side, startSide: null };

  const rows = rowsOf(patchOf(file));
  const position = positionOf(rows, side, line);
  const hunk = rows[position]?.hunk;
  if (hunk === undefined) throw unprocessable("Line could not be resolved");
  if (startLine !== undefined) {
    if (!startSide) throw unprocessable("start_side is required with start_line");
    const start = positionOf(rows, startSide, startLine);
    if (rows[start]?.hunk !== hunk) {
      throw unprocessable(
        "Pull request review thread start line must be part of the same hunk as the line.",
      );
    }
    if (start >= position)
      throw unprocessable("Pull request review thread start line must precede the end line.");
  }
  return {
    original: { ...whole, line, startLine: startLine ?? null, position },
    diffHunk: rows
      .slice(hunk, position + 1)
      .map(({ text }) => text)
      .join("\n"),
    subjectType: "line",
    side,
    startSide: startLine === undefined ? null : (startSide ?? null),
  };
}

/** Where a thread sits in today's diff, or undefined once its lines changed or left the diff. */
async function currentPlacement(
  { hub, repo, pull }: PullScope,
  thread: Anchored,
): Promise<Placement | undefined> {
  const git = hub.git(repo);
  const { original, side, startSide } = thread;
  const { headSha: commitId, mergeBase } = pull;
  const since = {
    RIGHT: await diffCommits(git, original.commitId, commitId),
    LEFT: [side, startSide].includes("LEFT")
      ? await diffCommits(git, original.mergeBase, mergeBase)
      : [],
  };
  function changeOn(which: Side): (typeof since.RIGHT)[number] | undefined {
    return since[which].find((file) => (file.previousPath ?? file.path) === original.path);
  }
  const path = changeOn("RIGHT")?.path ?? original.path;
  const file = (await diffCommits(git, mergeBase, commitId)).find(
    (changed) => changed.path === path,
  );
  if (!file) return undefined;
  if (original.line === null) return { ...original, commitId, mergeBase, path };

  const moves = { LEFT: rowsOf(changeOn("LEFT")?.hunks), RIGHT: rowsOf(changeOn("RIGHT")?.hunks) };
  const first = startSide === side ? (original.startLine ?? original.line) : original.line;
  for (let old = first; old < original.line; old += 1) {
    if (followLine(moves[side], old) === undefined) return undefined;
  }
  const line = followLine(moves[side], original.line);
  const startLine = original.startLine && followLine(moves[startSide ?? side], original.startLine);
  if (line === undefined || startLine === undefined) return undefined;
  const position = positionOf(rowsOf(patchOf(file)), side, line);
  return position < 0 ? undefined : { commitId, mergeBase, path, line, startLine, position };
}

export async function place(
  scope: PullScope,
  thread: Anchored,
): Promise<Placement & { outdated: boolean }> {
  const current = await currentPlacement(scope, thread);
  if (current) return { ...current, outdated: false };
  return { ...thread.original, line: null, startLine: null, position: null, outdated: true };
}
