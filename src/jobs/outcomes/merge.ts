import type { Install } from "../install.ts";

export interface OutcomeMessage {
  kind: "pr_outcome";
}

export async function recordMergeOutcomes(
  _install: Install,
  _message: OutcomeMessage,
): Promise<void> {}
