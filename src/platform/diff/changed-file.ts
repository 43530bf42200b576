export interface ChangedFile {
  path: string;
  /** Set for a rename. */
  previousPath: string | null;
  status: "added" | "modified" | "removed" | "renamed";
  additions: number;
  deletions: number;
  /** Hunks without file headers. Null for a binary or oversized file, or a pure rename. */
  patch: string | null;
  /** The git blob at the head, which tells two versions apart when there is no patch. */
  blobSha: string | null;
}

export function changedLines(files: readonly ChangedFile[]): number {
  return files.reduce((sum, file) => sum + file.additions + file.deletions, 0);
}
