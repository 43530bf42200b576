export type FileContent =
  | { kind: "text"; text: string }
  | { kind: "missing" | "binary" | "too_large" };

export interface SearchQuery {
  /** Literal text. Never a regular expression: a model writes it. */
  text: string;
  /** Only paths that start with this. */
  pathPrefix?: string;
  /** Not as part of a longer name. */
  wholeWord?: boolean;
  /** Without this, letter case is ignored. */
  matchCase?: boolean;
  /** How many lines to give on each side of a match. */
  contextLines?: number;
}

export interface SearchMatch {
  path: string;
  line: number;
  text: string;
  /** Only with `contextLines`. */
  before?: string[];
  after?: string[];
}

export interface SearchResult {
  matches: SearchMatch[];
  /** Why part of the repository was not searched, if so. */
  stoppedAt: "match_limit" | "byte_budget" | null;
}

/** Takes the text files of a pass over a repository, one at a time. */
export interface FileVisitor {
  /** Whether reading this file could change the result. */
  wants(path: string): boolean;
  /** Given only what it wants. The bytes are overwritten once this returns. */
  add(path: string, bytes: Uint8Array): void;
  /** It wants no more files. */
  isFull(): boolean;
}

/** `isCut` if the pass stopped at its byte budget. */
export type Scan = (visitor: FileVisitor) => Promise<{ isCut: boolean }>;

/** Larger files are `too_large`. */
export const MAX_FILE_BYTES = 1_000_000;

/** One repository at one commit, read-only: on GitHub, or in a local checkout. */
export interface CodeSource {
  /** The text has been through `cleanText`. A path that leaves the repository is `missing`. */
  readFile(path: string): Promise<FileContent>;
  listFiles(): Promise<{ paths: string[]; truncated: boolean }>;
  search(query: SearchQuery): Promise<SearchResult>;
  /** Scans and searches that are asked for together share one pass. */
  scan: Scan;
}
