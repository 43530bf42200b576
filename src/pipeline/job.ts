import type { Ask } from "../pulls/ask.ts";
import type { PullScope } from "../pulls/scope.ts";

/** One consumer's turn at a run, for as long as it holds the lease. */
export interface RunJob extends PullScope {
  ask: Ask;
  claimedAt: number;
  assertLease: () => Promise<void>;
  /** Gives the run a fresh set of attempts. `admitted` also restarts the pacer. */
  report: (progress: "progress" | "admitted") => Promise<void>;
}
