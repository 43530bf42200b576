/** A file or a folder in one commit. The root folder's path is empty. */
export interface Place {
  /** A commit's id, or a full ref such as `refs/heads/main`. */
  commit: string;
  path: string;
  /** Set for a source file, so that no one answer holds too many. */
  mayBeLarge?: boolean;
}

export interface TreeEntry {
  name: string;
  /** As git writes it, such as `100644`. */
  mode: string;
  id: string;
}

/** A text may be cut short. Null stands for a place that is missing or is not text. */
export type Found = { entries: TreeEntry[] } | { text: string } | null;

export interface Blob {
  path: string;
  id: string;
}

/** The git objects on both sides of a change. Unlike a `CodeSource`, it follows no link. */
export interface ChangeSource {
  /** The tip of the base branch, which the change's author cannot choose. */
  base: string;
  head: string;
  /** The commit that the change's patches start from. */
  forkPoint(): Promise<string>;
  /** Looks at many places for the price of one. */
  inspect(places: readonly Place[]): AsyncIterable<[Place, Found]>;
  /** At most the first `maxBytes` of a blob. Null if it cannot be had. */
  readBlob(id: string, maxBytes: number): Promise<Uint8Array | null>;
  /** The first `maxBytes` of files at the head, by path, for as many as can be had. */
  readOpenings(blobs: readonly Blob[], maxBytes: number): Promise<Map<string, Uint8Array>>;
}

export const FILE_MODE = "100644";
export const EXECUTABLE_MODE = "100755";
export const LINK_MODE = "120000";
export const SUBMODULE_MODE = "160000";

/** Stops reading, and cancels the stream, once it has enough. */
export async function firstBytes(
  stream: AsyncIterable<Uint8Array>,
  maxBytes: number,
): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= maxBytes) break;
  }
  return Buffer.concat(chunks, Math.min(size, maxBytes));
}
