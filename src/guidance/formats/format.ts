import type { RepositoryConfig } from "../config/schema.ts";

/** The changed files that a text applies to. */
export interface Scope {
  /** Empty for the whole repository. */
  folder: string;
  /** Relative to `folder`. Null for all of it. */
  patterns: string[] | null;
}

/** What every format is loaded into: a text, with its scope and its line in the file. */
export interface Passage {
  text: string;
  line: number;
  scope: Scope;
  /** The text as the file spells it, where that wraps differently. */
  written?: string;
}

export interface Loaded {
  passages?: Passage[];
  /** Patterns of files that are not to be reviewed. */
  skip?: string[];
  config?: RepositoryConfig;
  /** Set when the passages apply only to a change that this is relevant to. */
  topic?: { name: string; description: string; isSkill: boolean };
  /** Why its passages apply only where another file refers to it. */
  onlyIfReferredTo?: string;
  /** Why the file adds nothing, where its author meant that. */
  unused?: string;
  /** Mistakes, each of which opens with its line where it has one. */
  warnings?: string[];
}

export interface SourceFile {
  path: string;
  /** With LF line ends. */
  text: string;
  /** The folder that it governs. */
  folder: string;
}

/** Whether the base has a file or a folder whose path ends in these names. */
export type HasPath = (names: string) => boolean;

export interface Format {
  /** The format's files. The group `folder`, where there is one, is the folder that a file governs. */
  path: RegExp;
  /** Only one file of the format is read: the first of these names that exists. */
  firstOf?: string[];
  /** Files for coding agents are read only with `agentFiles`, and so is what they import. */
  kind: "rules_file" | "agent_file" | "policy";
  load(file: SourceFile, hasPath: HasPath): Loaded;
}

/** A whole file as one passage for its folder. */
export function loadPlain({ text, folder }: SourceFile): Loaded {
  return { passages: [{ text, line: 1, scope: { folder, patterns: null } }] };
}
