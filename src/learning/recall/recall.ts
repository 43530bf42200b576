import type { Given } from "../../contract/run-output.ts";
import type { PromptMemory } from "../../engine/input.ts";
import type { ProposedFinding } from "../../engine/outcome.ts";
import type { Pull } from "../../github/pulls.ts";
import { loadPolicy } from "../../guidance/gather.ts";
import { enforcedSeverities } from "../../guidance/policy/policy.ts";
import type { Install } from "../../install/install.ts";
import type { Statement } from "../../platform/database.ts";
import type { ChangedFile } from "../../platform/diff/changed-file.ts";
import { countOf } from "../../platform/text/lines.ts";
import type { PullScope } from "../../pulls/scope.ts";
import { confirmedMemorySources } from "../decisions/memory-sources.ts";
import { chooseLearnings, type ReviewedPull } from "../learnings/applying.ts";
import { liveLearnings } from "../learnings/queries.ts";
import { countHits } from "../learnings/store.ts";
import { uncoveredByRules } from "../suggestions/promotions.ts";
import { attribution, memoryFootnotes } from "./footnotes.ts";
import { promptMemory, type ReviewMemory } from "./prompt-memory.ts";
import { readVerdicts } from "./verdict-memory.ts";
import { readWindow } from "./window.ts";
import { worstRejectedByLearning } from "./worst-rejected.ts";

/** Plain data, so that a journal can store it. */
export interface Recalled {
  prompt: PromptMemory;
  given: Given["memory"];
  footnotes: string[];
  learningIds: number[];
}

export const NOTHING_RECALLED: Recalled = {
  prompt: { forReviewers: "", forJudge: "", entries: [] },
  given: [],
  footnotes: [],
  learningIds: [],
};

interface MemoryQuery {
  repositoryId: number;
  /** The repositories whose memory may be used. */
  sources: readonly number[];
  paths: readonly string[];
  /** Null for one that has yet to be opened. */
  pull: ReviewedPull | null;
}

export async function loadMemory(install: Install, query: MemoryQuery): Promise<ReviewMemory> {
  const { db } = install;
  const { repositoryId, sources, paths } = query;
  const uncovered = await uncoveredByRules(install, repositoryId);
  const [window, verdicts, live] = await Promise.all([
    readWindow(db, repositoryId, sources, uncovered),
    readVerdicts(db, repositoryId, paths),
    liveLearnings(db, [repositoryId], sources),
  ]);
  const chosen = chooseLearnings(live, query.pull, paths);
  const worstRejected = await worstRejectedByLearning(db, chosen.applied);
  return { repositoryId, window, verdicts, ...chosen, worstRejected };
}

function givenOf({ window }: ReviewMemory, { entries }: PromptMemory): Given["memory"] {
  const { dropped, edited, ratedUp } = window;
  const counts = Object.entries({ dropped, edited, "rated-up": ratedUp })
    .filter(([, decisions]) => decisions.length > 0)
    .map(([list, { length }]) => ({ kind: "recall", name: countOf(length, `${list} finding`) }));
  return [...counts, ...entries.map(({ kind, ref }) => ({ kind, name: ref }))];
}

export async function recallMemory(
  scope: PullScope,
  pull: Pull,
  files: readonly ChangedFile[],
): Promise<Recalled> {
  const { install, settings, repository, repositoryId, number } = scope;
  const sources = await confirmedMemorySources(install, settings, repository);
  const confidential = sources
    .filter(({ id, isPrivate, removedAt }) => id !== repositoryId && (isPrivate || removedAt))
    .map(({ id }) => id);
  const memory = await loadMemory(install, {
    repositoryId,
    sources: sources.map(({ id }) => id),
    paths: files.flatMap(({ path, previousPath }) => (previousPath ? [path, previousPath] : path)),
    pull: { repositoryId, number, openedAt: pull.openedAt },
  });
  const { applied } = memory;
  const isCitable = applied.length + memory.verdicts.length > 0;
  const policy = isCitable ? await loadPolicy(install, { ...scope, baseRef: pull.baseRef }) : null;
  const prompt = promptMemory(
    memory,
    policy ? enforcedSeverities(scope.repositorySettings, policy) : [],
  );
  return {
    prompt,
    given: givenOf(memory, prompt),
    footnotes: memoryFootnotes(memory, prompt, confidential),
    learningIds: applied.map(({ id }) => id),
  };
}

/** The review's footnotes on memory, and statements for the batch that stores the run. */
export function creditMemory(
  scope: PullScope,
  { footnotes, learningIds }: Omit<Recalled, "prompt">,
  findings: readonly ProposedFinding[],
): { footnotes: string[]; statements: Statement[] } {
  if (!scope.repositorySettings.learningAttribution) return { footnotes, statements: [] };
  const credits = learningIds.flatMap((id) => {
    const credit = attribution(id, findings);
    return credit ? { id, ...credit } : [];
  });
  return {
    footnotes: [...credits.map(({ footnote }) => footnote), ...footnotes],
    statements: credits.map(({ id, hits }) => countHits(scope.install.db, id, hits, scope)),
  };
}
