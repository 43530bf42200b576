import type { FindingContent } from "../contract/finding-content.ts";
import type { Effort, Severity } from "../contract/vocabulary.ts";
import type { Model } from "../model/model.ts";
import type { CodeSource } from "../platform/code/source.ts";
import type { ChangedFile } from "../platform/diff/changed-file.ts";
import type { Treatment } from "./survey/treatment.ts";

// Inputs are plain data, so that a run can store them and resume from the same bytes.

export interface Change {
  title: string;
  body: string;
  author: string;
  baseRef: string;
  /** Every file of the change, with its whole patch. */
  files: ChangedFile[];
  /** More than `files.length` when GitHub's listing was cut off. */
  totalFiles: number;
  /** One for each file. Absent from a plan that was stored before changes were surveyed. */
  treatments?: Treatment[];
}

/** Guidance as finished prompt text. An empty string adds nothing. */
export interface PromptGuidance {
  skill: string;
  /** Whole library skills, or their names and descriptions when `libraryOnDemand`. */
  library: string;
  libraryOnDemand: boolean;
  /** Rules, conventions, notes and the policy's focus, for reviewers and judge. */
  context: string;
  /** Asks for another language than English. Absent from a plan of an older version. */
  language?: string;
  /** Left out of quick reviews. */
  profile: string;
  /** Changed files that the policy says not to read. */
  skippedPaths: string[];
  /** Changed files on a profiled path. They are read first, and rule out a quick review. */
  profiledPaths: string[];
  /** The severities that hold the gate. Absent from a plan that an earlier version stored. */
  blockOn?: Severity[];
}

/** Memory as finished prompt text. An empty string adds nothing. */
export interface PromptMemory {
  forReviewers: string;
  /** Never in view while a protected or blocking finding is judged. */
  forJudge: string;
  /** What the judge may cite (`L3`, `PR #12 F2`). Only one shown or opened whole can justify a drop. */
  entries: {
    ref: string;
    kind: "learning" | "verdict";
    text: string;
    shownWhole: boolean;
    /** A path prefix, outside which it justifies nothing. */
    scope?: string | null;
    /** Severities that it cannot drop or lower, beyond what is protected. */
    spares?: Severity[];
    /** The worst of the rejected findings that it rests on. It reaches nothing worse. */
    worstRejected?: Severity;
  }[];
  /** The severities that hold the gate, which no memory may hide or lower. */
  blockOn?: Severity[];
}

export interface Thread {
  /** The id of its first comment. */
  id: number;
  path: string;
  line: number | null;
  comments: { author: string; body: string }[];
}

/** What stands around a pull request. Anyone may have written it. */
export interface Surroundings {
  issues: { number: number; title: string; body: string }[];
  discussion: { author: string; body: string }[];
  failedChecks: { name: string; summary: string }[];
}

export interface EarlierFinding extends FindingContent {
  number: number;
  state: "open" | "fixed" | "closed";
  /** True for an open finding whose code changed: the judge rules on it. */
  needsRuling: boolean;
}

export interface ModelChoice {
  reviewer: string;
  judge: string;
  fallback: string;
  maxTokens: number;
}

export interface DescribeInput {
  change: Change;
  /** The description skill, followed by its contract. */
  guidance: PromptGuidance;
  effort: Effort;
  models: ModelChoice;
  /** `2026-12-25` */
  today: string;
}

export interface ReviewInput extends DescribeInput {
  /** In a later round, the files to read, each with only its new hunks. Null reads everything. */
  increment: ChangedFile[] | null;
  memory: PromptMemory;
  threads: Thread[];
  surroundings?: Surroundings;
  earlier: EarlierFinding[];
}

export interface Journal {
  /** Returns what was stored under `key`, or does the work and stores its JSON result. */
  once<Result>(key: string, work: () => Promise<Result>): Promise<Result>;
}

/** All that the engine can reach. Whatever these throw passes through it untouched. */
export interface EnginePorts {
  /** The repository at the head commit. */
  code: CodeSource;
  model: Model;
  journal: Journal;
  /** A library skill's body, or one of its references. Null if there is none. */
  readLibrary(skill: string, reference: string | null): Promise<string | null>;
  /** Bounds all that `readLibrary` may add to one conversation. */
  libraryBudgetChars: number;
}
