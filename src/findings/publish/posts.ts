import type { FindingContent } from "../../contract/finding-content.ts";
import type { Coverage, Description, ReviewSummary } from "../../contract/run-output.ts";
import { compareSeverity, type HiddenBy, type Severity } from "../../contract/vocabulary.ts";
import type { ChangedFile } from "../../platform/diff/changed-file.ts";

export interface NumberedFinding extends FindingContent {
  number: number;
}

export interface PostedFinding extends NumberedFinding {
  /** It has `replyTo` set to its old thread. */
  reopened: boolean;
  /** Set when a signed-in person rewrote it: the title and text that the model had written. */
  modelText?: string;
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
  findings: PostedFinding[];
  /** Each gets a short reply, if it has a thread. */
  fixed: { number: number; title: string; commentId: number | null; reason: string }[];
  /** Findings of earlier rounds that this one does not close. */
  stillOpen: (NumberedFinding & { commentId: number | null })[];
  /** Null when nothing blocks a merge. */
  gate: { mode: "advisory" | "enforce"; blockOn: readonly Severity[] } | null;
  /** The pull request's page, and whom to mention there, if an install listens. Null for a local change. */
  pull: { url: string; handle: string | null } | null;
  hidden: Partial<Record<HiddenBy, number>>;
  coverage: Coverage;
  shortfall: string | null;
  /** One-line Markdown shown first, such as a risk path that the change touches. */
  banners: string[];
  /** One-line Markdown shown last, such as the learnings and verdicts weighed. */
  footnotes: string[];
  /** The person who chose the findings of a staged review. */
  postedBy: string | null;
  /** With no install, what the next round must know. It is posted out of sight. */
  state?: string;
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

export function worstFirst<Listed extends Pick<NumberedFinding, "number" | "severity">>(
  findings: readonly Listed[],
): Listed[] {
  return findings.toSorted(
    (a, b) => compareSeverity(a.severity, b.severity) || a.number - b.number,
  );
}

export function isBlocking({ gate }: ReviewPost, { severity }: NumberedFinding): boolean {
  return gate?.blockOn.includes(severity) ?? false;
}

export function linesOf({ line, endLine }: Pick<FindingContent, "line" | "endLine">): number[] {
  return [...new Set([line, endLine])].filter((each) => each !== null);
}

/** `src/cart.ts:3-5` */
export function placeOf(finding: Pick<FindingContent, "path" | "line" | "endLine">): string {
  return finding.line === null ? finding.path : `${finding.path}:${linesOf(finding).join("-")}`;
}

export function commentUrl(pullUrl: string, commentId: number): string {
  return `${pullUrl}#discussion_r${commentId}`;
}
