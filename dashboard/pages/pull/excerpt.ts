import { type ChangeData, type HunkData, parseDiff } from "react-diff-view";

const CONTEXT_LINES = 3;

/** Some lines of a file, as a finding quotes them. */
export interface Quoted {
  line: number | null;
  endLine: number | null;
  quote: string;
}

export function parsePatch(patch: string | null): HunkData[] {
  if (!patch) return [];
  // GitHub leaves out the header, which the parser needs.
  const header = "diff --git a/file b/file\nindex 1..2 100644\n--- a/file\n+++ b/file\n";
  return parseDiff(header + patch.replaceAll("\r\n", "\n"))[0]?.hunks ?? [];
}

function headLineOf(change: ChangeData): number | null {
  if (change.type === "delete") return null;
  return change.type === "insert" ? change.lineNumber : change.newLineNumber;
}

export function isQuoted({ line, endLine }: Quoted, change: ChangeData): boolean {
  const at = headLineOf(change);
  return line !== null && at !== null && at >= line && at <= (endLine ?? line);
}

function squeezed(code: string): string {
  return code.replaceAll(/\s/g, "");
}

/** The quoted lines and a few around them. Undefined unless the diff has that very code there. */
export function excerptOf(hunks: readonly HunkData[], quoted: Quoted): HunkData | undefined {
  for (const hunk of hunks) {
    const isMarked = (change: ChangeData): boolean => isQuoted(quoted, change);
    const first = hunk.changes.findIndex(isMarked);
    const marked = hunk.changes.filter(isMarked).map(({ content }) => content);
    if (first < 0 || !squeezed(marked.join("")).includes(squeezed(quoted.quote))) continue;
    const end = hunk.changes.findLastIndex(isMarked) + CONTEXT_LINES;
    return { ...hunk, changes: hunk.changes.slice(Math.max(first - CONTEXT_LINES, 0), end) };
  }
  return undefined;
}

/** For code that the diff does not hold. */
export function quoteAsHunk({ line, quote }: Quoted): HunkData {
  const start = line ?? 1;
  const changes = quote.split(/\r?\n/).map((content, index): ChangeData => {
    const at = start + index;
    return { type: "normal", isNormal: true, content, oldLineNumber: at, newLineNumber: at };
  });
  const { length } = changes;
  return {
    content: "",
    oldStart: start,
    newStart: start,
    oldLines: length,
    newLines: length,
    changes,
  };
}
