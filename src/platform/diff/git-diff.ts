/** Followed by two commits or trees, it prints what `parseGitDiff` reads. */
export const DIFF_TREE = ["diff-tree", "-r", "-M", "-z", "--raw", "-p"];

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

function countLines(hunks: string, mark: string): number {
  return hunks.split(`\n${mark}`).length - 1;
}

export function parseGitDiff(output: Buffer): FileDiff[] {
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
