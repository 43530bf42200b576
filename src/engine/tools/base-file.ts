import type { CodeSource, FileContent } from "../../platform/code/source.ts";
import type { ChangedFile } from "../../platform/diff/changed-file.ts";
import { headLines, parseHunks } from "../../platform/diff/hunks.ts";
import { splitLines } from "../../platform/text/lines.ts";

/** Null unless the patch is whole and fits the text. */
function undoPatch(file: ChangedFile, head: string): string | null {
  const hunks = parseHunks(file.patch);
  const edits = hunks.flatMap(({ lines }) => lines.filter(({ kind }) => kind !== "context"));
  if (edits.length !== file.additions + file.deletions) return null;
  if (hunks.length === 0 && file.status !== "renamed") return null;

  let lines = splitLines(head);
  for (const hunk of hunks.toReversed()) {
    const after = headLines(hunk);
    if (after.some(({ line, text }) => lines[line - 1] !== text)) return null;
    const before = hunk.lines.filter(({ kind }) => kind !== "added").map(({ text }) => text);
    const start = Math.max(0, hunk.newStart - 1);
    lines = [...lines.slice(0, start), ...before, ...lines.slice(start + after.length)];
  }
  return lines.map((line) => `${line}\n`).join("");
}

/** A file as it was before the change: the head with its patch undone. */
export async function readBaseFile(
  path: string,
  files: readonly ChangedFile[],
  code: CodeSource,
): Promise<FileContent | { kind: "new" | "no_patch" }> {
  const file =
    files.find(({ previousPath }) => previousPath === path) ??
    files.find((each) => each.path === path);
  if (!file) return code.readFile(path);
  if (file.status === "added") return { kind: "new" };

  const head: FileContent =
    file.status === "removed" ? { kind: "text", text: "" } : await code.readFile(file.path);
  if (head.kind !== "text") return head;
  const text = undoPatch(file, head.text);
  return text === null ? { kind: "no_patch" } : { kind: "text", text };
}
