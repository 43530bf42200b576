import type { Given } from "../contract/run-output.ts";
import type { ChangedFile } from "../diff/changed-file.ts";
import type { Pull } from "../github/pulls.ts";
import type { Statement } from "../platform/database.ts";
import type { PromptMemory } from "../review/input.ts";
import type { ProposedFinding } from "../review/outcome.ts";
import type { PullScope } from "./pull-scope.ts";

/** Plain data, so that a journal can store it. */
export interface Recalled {
  prompt: PromptMemory;
  given: Given["memory"];
  footnotes: string[];
}

export const NOTHING_RECALLED: Recalled = {
  prompt: { forReviewers: "", forJudge: "", entries: [] },
  given: [],
  footnotes: [],
};

export async function recallMemory(
  _scope: PullScope,
  _pull: Pull,
  _files: readonly ChangedFile[],
): Promise<Recalled> {
  return NOTHING_RECALLED;
}

/** The review's footnotes on memory, and statements for the batch that stores the run. */
export async function creditMemory(
  _scope: PullScope,
  _runId: string,
  recalled: Omit<Recalled, "prompt">,
  _findings: readonly ProposedFinding[],
): Promise<{ footnotes: string[]; statements: Statement[] }> {
  return { footnotes: recalled.footnotes, statements: [] };
}
