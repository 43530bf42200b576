import type { Coverage, SkipReason, UnreadReason } from "../contract/run-output.ts";
import type { CodeSource } from "../platform/code/source.ts";
import type { ChangedFile } from "../platform/diff/changed-file.ts";
import { classifyFile } from "../platform/diff/classify.ts";
import { type DiffLine, type Hunk, parseHunks } from "../platform/diff/hunks.ts";
import { splitLines } from "../platform/text/lines.ts";
import type { DescribeInput } from "./input.ts";
import { riskiestFirst } from "./risk.ts";

/** Bounds on what is fetched in place of a missing patch. */
const MAX_FETCHED_FILES = 20;
const MAX_FETCHED_CHARS = 100_000;
/** A line is never cut, since what was cut would pass as reviewed. */
const MAX_LINE_CHARS = 50_000;

export interface FileDiff {
  file: ChangedFile;
  hunks: Hunk[];
  /** True when there was no patch, and the hunk is the file as it now stands. */
  wholeFile: boolean;
}

/** What a run will show to the model, and why not the rest. */
export interface LoadedDiffs extends Pick<Coverage, "skipped" | "unread"> {
  /** Riskiest first. */
  diffs: FileDiff[];
}

type Loaded = FileDiff | { skipped: SkipReason } | { unread: UnreadReason };

function diffFromPatch(file: ChangedFile, expectedAdditions: number): Loaded | null {
  const hunks = parseHunks(file.patch);
  const lines = hunks.flatMap((hunk) => hunk.lines);
  if (lines.some((line) => line.text.length > MAX_LINE_CHARS)) return { unread: "too_large" };
  // A patch cut between two hunks parses well; only the count gives it away.
  const complete =
    hunks.length > 0 && lines.filter((line) => line.kind === "added").length >= expectedAdditions;
  return complete || file.status === "removed" ? { file, hunks, wholeFile: false } : null;
}

async function diffFromContent(file: ChangedFile, code: CodeSource): Promise<Loaded> {
  const content = await code.readFile(file.path);
  if (content.kind === "binary") return { skipped: "binary" };
  if (content.kind === "missing") return { unread: "no_patch" };
  if (content.kind !== "text" || content.text.length > MAX_FETCHED_CHARS) {
    return { unread: "too_large" };
  }
  const kind = file.status === "added" ? "added" : "context";
  const lines = splitLines(content.text).map((text, index): DiffLine => ({
    kind,
    text,
    line: index + 1,
  }));
  if (lines.length === 0 && file.deletions === 0) return { skipped: "no_content_change" };
  return { file, hunks: [{ oldStart: 1, newStart: 1, lines }], wholeFile: true };
}

export async function loadDiffs(
  { change, guidance }: DescribeInput,
  increment: readonly ChangedFile[] | null,
  code: CodeSource,
): Promise<LoadedDiffs> {
  const skippedByPolicy = new Set(guidance.skippedPaths);
  const toRead = new Map((increment ?? change.files).map((file) => [file.path, file]));
  let fetchesLeft = MAX_FETCHED_FILES;

  async function load(listed: ChangedFile): Promise<Loaded> {
    const skipped = skippedByPolicy.has(listed.path) ? "policy" : classifyFile(listed);
    if (skipped) return { skipped };
    const file = toRead.get(listed.path);
    if (!file) return { skipped: "already_reviewed" };
    const fromPatch = diffFromPatch(file, file.patch === listed.patch ? listed.additions : 0);
    if (fromPatch) return fromPatch;
    if (fetchesLeft === 0) return { unread: "no_patch" };
    fetchesLeft -= 1;
    return diffFromContent(file, code);
  }

  const result: LoadedDiffs = { diffs: [], skipped: [], unread: [] };
  for (const file of riskiestFirst(change.files, guidance.profiledPaths)) {
    const loaded = await load(file);
    if ("skipped" in loaded) result.skipped.push({ path: file.path, reason: loaded.skipped });
    else if ("unread" in loaded) result.unread.push({ path: file.path, reason: loaded.unread });
    else result.diffs.push(loaded);
  }
  return result;
}
