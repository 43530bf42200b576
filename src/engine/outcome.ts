import type { FindingContent } from "../contract/finding-content.ts";
import type { Coverage, Description, ReviewSummary } from "../contract/run-output.ts";
import type { HiddenBy } from "../contract/vocabulary.ts";

export interface Hiding {
  by: HiddenBy;
  reason: string;
  /** The learning, verdict or decision behind it. */
  ref: string | null;
}

export interface ProposedFinding extends FindingContent {
  /** The number of the earlier finding that the judge says this repeats. */
  sameAs: number | null;
  /** The memory entry on whose strength the judge lowered its severity. */
  demotedBy: string | null;
  hidden: Hiding | null;
}

export interface Ruling {
  number: number;
  fixed: boolean;
  reason: string;
  /** Where a finding that is still open now stands, if the head confirms it. */
  location: Pick<FindingContent, "line" | "endLine" | "quote"> | null;
}

/** Nothing could be read, so there is nothing to post but the reason. */
export interface EngineFailure {
  kind: "failed";
  reason: string;
  /** True when a spending cap, not the model, was in the way. */
  refused: boolean;
  /** The setting that refused it. */
  setting?: string;
}

export interface Review {
  kind: "reviewed";
  summary: ReviewSummary;
  /** Hidden ones included. */
  findings: ProposedFinding[];
  rulings: Ruling[];
  coverage: Coverage;
  /** Why the review is partial, as a sentence. Null when it is complete. */
  shortfall: string | null;
}

export interface Described {
  kind: "described";
  description: Description;
  coverage: Coverage;
  shortfall: string | null;
}
