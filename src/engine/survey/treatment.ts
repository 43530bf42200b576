import type { SkipReason, UnreadReason } from "../../contract/run-output.ts";
import type { Hunk } from "../../platform/diff/hunks.ts";

export interface Shown {
  /** Absent if the file is shown from its patch. */
  hunks?: Hunk[];
  /** What the model is told beside the diff, such as a change of mode. */
  notes?: string[];
  /** What was cut from long lines. `code` means that changed code may be among it. */
  cut?: "filler" | "code";
}

export type Handling = Shown | { skipped: SkipReason } | { unread: UnreadReason };

/** How a changed file is shown to the model, or why it is not. */
export type Treatment = Handling & {
  path: string;
  /** It says that it is generated or vendored, and the base branch does not bear that out. */
  isClaimed?: boolean;
};

export function isShown<Some extends Handling>(verdict: Some): verdict is Some & Shown {
  return !("skipped" in verdict || "unread" in verdict);
}
