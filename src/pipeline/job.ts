import type { ReviewInput } from "../engine/input.ts";
import type { Pull } from "../github/pulls.ts";
import type { GatheredGuidance } from "../guidance/gathered.ts";
import type { Recalled } from "../learning/recall/recall.ts";
import type { Statement } from "../platform/database.ts";
import type { ChangedFile } from "../platform/diff/changed-file.ts";
import type { Increment } from "../platform/diff/increment.ts";
import type { Ask } from "../pulls/ask.ts";
import type { Baseline } from "../pulls/baseline.ts";
import type { RunChanges } from "../pulls/runs/store.ts";
import type { PullScope } from "../pulls/scope.ts";

// What the stages of a run hand to each other.

/** One consumer's turn at a run, for as long as it holds the lease. */
export interface RunJob extends PullScope {
  ask: Ask;
  claimedAt: number;
  assertLease: () => Promise<void>;
  /** Gives the run a fresh set of attempts. `admitted` also restarts the pacer. */
  report: (progress: "progress" | "admitted") => Promise<void>;
}

/** What a run has to read. */
export interface Work {
  kind: "work";
  pull: Pull;
  files: ChangedFile[];
  isStaged: boolean;
  /** Null for a full review, and for a description. */
  since: { baseline: Baseline; increment: Increment } | null;
  /** This head has a complete review already, which a partial one must not replace. */
  wasFullyReviewed: boolean;
}

/** All that a run was given. The journal stores it, so that a resumed run asks the same things. */
export interface Plan {
  kind: "plan";
  pull: Pull;
  isStaged: boolean;
  baseline: Baseline | null;
  wasFullyReviewed: boolean;
  guidance: Omit<GatheredGuidance, "prompt">;
  recalled: Omit<Recalled, "prompt">;
  question?: Ask["question"];
  input: ReviewInput;
}

export interface Ending extends RunChanges {
  status: "skipped" | "refused" | "failed";
  reason: string;
}

/** A stage's answer when the run goes no further. */
export interface Stop {
  kind: "stop";
  /** Null if the trigger started nothing, and so leaves no run behind. */
  ending: Ending | null;
  /** Committed together with the ending. */
  alongside?: Statement[];
  /** To be asked in place of this run. */
  again?: Ask;
}
