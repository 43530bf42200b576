import type { FindingContent } from "../../contract/finding-content.ts";
import type { ChangedFile } from "../../platform/diff/changed-file.ts";
import { headLines, parseHunks } from "../../platform/diff/hunks.ts";

export interface Anchor {
  path: string;
  firstLine: number;
  lastLine: number;
  /** GitHub cannot apply a suggestion to a range with a deleted line inside it. */
  takesSuggestion: boolean;
}

/**
 * Where GitHub will accept a comment on the finding: on lines of the head within one hunk. One bad
 * anchor makes it refuse the whole review.
 */
export function anchorOf(
  { path, line, endLine }: Pick<FindingContent, "path" | "line" | "endLine">,
  files: readonly ChangedFile[],
): Anchor | null {
  const file = files.find((candidate) => candidate.path === path);
  const lastLine = endLine ?? line;
  if (!file || line === null || lastLine === null || lastLine < line) return null;

  const hunk = parseHunks(file.patch).find((candidate) => {
    const numbers = headLines(candidate).map((each) => each.line);
    return numbers.includes(line) && numbers.includes(lastLine);
  });
  if (!hunk) return null;

  const spansDeletion = hunk.lines.some(
    (each) => each.kind === "removed" && each.line > line && each.line <= lastLine,
  );
  return { path, firstLine: line, lastLine, takesSuggestion: !spansDeletion };
}
