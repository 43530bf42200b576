import type { FileContent } from "./source.ts";

export interface TreeFile {
  path: string;
  /** The id of its git blob. */
  id: string;
  isLink: boolean;
}

export interface TreeListing {
  files: TreeFile[];
  /** Folders that the repository is too large to have listed. */
  unlisted: string[];
}

/** The base of a change as guidance is read from it: on GitHub, or in a local checkout. */
export interface BaseTree {
  commit: string;
  list(): Promise<TreeListing>;
  /** A symbolic link is not followed: its text is its target. */
  read(file: TreeFile): Promise<FileContent>;
}

export const LINK_MODE = "120000";
