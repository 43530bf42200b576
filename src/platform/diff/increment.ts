import { digest } from "../text/digest.ts";
import type { ChangedFile } from "./changed-file.ts";
import { formatHunks, type Hunk, wholeHunks } from "./hunks.ts";

/** For each path, a digest of each edit in its patch. Line numbers and dates play no part. */
export type PatchDigests = Record<string, string[]>;

/**
 * An edit is a run of changed lines with the line on either side. Moving it changes those two, but
 * a rebase cannot: git reports a conflict when the base touches them.
 */
function editsOf({ lines }: Hunk): string[] {
  const edits: string[] = [];
  let start = 0;
  for (const [index, line] of lines.entries()) {
    if (line.kind === "context") start = index;
    else if ((lines[index + 1]?.kind ?? "context") === "context") {
      edits.push(digest(...lines.slice(start, index + 2).map(({ kind, text }) => kind + text)));
    }
  }
  return edits;
}

function digestsOf(file: ChangedFile, hunks: readonly Hunk[]): string[] {
  // The same edits, made to another file, give another result.
  const origin = file.previousPath === null ? [] : [digest(file.previousPath)];
  if (hunks.length > 0) return [...origin, ...hunks.flatMap(editsOf)];
  const isPureRename = file.status === "renamed" && file.additions + file.deletions === 0;
  return [digest(file.status, (isPureRename ? file.previousPath : file.blobSha) ?? "")];
}

export function digestPatches(files: readonly ChangedFile[]): PatchDigests {
  return Object.fromEntries(
    files.map((file) => [file.path, digestsOf(file, wholeHunks(file) ?? [])]),
  );
}

function withHunks(file: ChangedFile, hunks: readonly Hunk[]): ChangedFile {
  const lines = hunks.flatMap((hunk) => hunk.lines);
  return {
    ...file,
    patch: formatHunks(hunks),
    additions: lines.filter((line) => line.kind === "added").length,
    deletions: lines.filter((line) => line.kind === "removed").length,
  };
}

function newPartOf(file: ChangedFile, before: readonly string[]): ChangedFile[] {
  const hunks = wholeHunks(file) ?? [];
  if (digestsOf(file, hunks).join() === before.join()) return [];
  const known = new Set(before);
  const fresh = hunks.filter((hunk) => editsOf(hunk).some((edit) => !known.has(edit)));
  // With no new edit, one was taken back or repeated, and the rest must be read in that light.
  return [fresh.length > 0 ? withHunks(file, fresh) : file];
}

export interface Increment {
  /** The files whose patch changed, each with only its new hunks. */
  files: ChangedFile[];
  /** Files that the change no longer touches. */
  withdrawn: string[];
}

export function incrementSince(before: PatchDigests, files: readonly ChangedFile[]): Increment {
  const known = new Map(Object.entries(before));
  const paths = new Set(files.map((file) => file.path));
  return {
    files: files.flatMap((file) => newPartOf(file, known.get(file.path) ?? [])),
    withdrawn: [...known.keys()].filter((path) => !paths.has(path)),
  };
}

export function isEmpty({ files, withdrawn }: Increment): boolean {
  return files.length === 0 && withdrawn.length === 0;
}
