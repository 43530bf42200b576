import type { FindingContent } from "../../contract/finding-content.ts";
import type { Coverage, Description, ReviewSummary } from "../../contract/run-output.ts";
import type { HiddenBy } from "../../contract/vocabulary.ts";
import type { ChangedFile } from "../../platform/diff/changed-file.ts";

export interface NumberedFinding extends FindingContent {
  number: number;
}

export interface ReviewPost {
  runId: string;
  round: number;
  /** The commit that `files` and the findings' lines describe. */
  headSha: string;
  /** The head of the last round, when only what changed since then was read. */
  reviewedSince: string | null;
  /** Someone asked for this round, so it gets a review even with nothing new. */
  answersPerson?: boolean;
  files: ChangedFile[];
  summary: ReviewSummary;
  /** A reopened finding has `replyTo` set to its old thread. */
  findings: (NumberedFinding & { reopened: boolean })[];
  /** Each gets a short reply, if it has a thread. */
  fixed: { number: number; title: string; commentId: number | null; reason: string }[];
  /** Earlier findings that this round neither repeats nor closes. */
  stillOpen: number[];
  hidden: Partial<Record<HiddenBy, number>>;
  coverage: Coverage;
  shortfall: string | null;
  /** One-line Markdown shown first, such as a risk path that the change touches. */
  banners: string[];
  /** One-line Markdown shown last: the learnings and verdicts weighed, and guidance warnings. */
  footnotes: string[];
  /** The person who chose the findings of a staged review. */
  postedBy: string | null;
}

export interface DescriptionPost {
  runId: string;
  headSha: string;
  commits: number;
  description: Description;
  coverage: Coverage;
  shortfall: string | null;
}

export interface Receipt {
  /** Null when there was nothing to say beyond replies. */
  url: string | null;
  /** The comment that carries each finding, for those that have one of their own. */
  comments: { number: number; commentId: number; threadId: number }[];
  /** Findings that did not fit in the post, so were not said. */
  leftOut: number[];
}
