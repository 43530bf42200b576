export type FileContent =
  | { kind: "text"; text: string }
  | { kind: "missing" | "binary" | "too_large" };

export interface SearchQuery {
  /** Literal text, matched in any letter case. Never a regular expression: a model writes it. */
  text: string;
  /** Only paths that start with this. */
  pathPrefix?: string;
}

export interface SearchResult {
  matches: { path: string; line: number; text: string }[];
  /** Why part of the repository was not searched, if so. */
  stoppedAt: "match_limit" | "byte_budget" | null;
}

/** Larger files are `too_large`. */
export const MAX_FILE_BYTES = 1_000_000;

/** One repository at one commit, read-only: on GitHub, or in a local checkout. */
export interface CodeSource {
  /** The text has been through `cleanText`. A path that leaves the repository is `missing`. */
  readFile(path: string): Promise<FileContent>;
  listFiles(): Promise<{ paths: string[]; truncated: boolean }>;
  search(query: SearchQuery): Promise<SearchResult>;
}
