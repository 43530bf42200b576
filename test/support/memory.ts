import { asRow, type NewDecision } from "../../src/learning/decisions/decision.ts";
import type { Learning } from "../../src/learning/learnings/learning.ts";
import { initialState } from "../../src/learning/learnings/lifecycle.ts";
import type { Vote } from "../../src/learning/learnings/tables.ts";
import type { ReviewMemory } from "../../src/learning/recall/prompt-memory.ts";

export function learning(fields: Partial<Learning> = {}, added: Vote | null = null): Learning {
  const createdAt = added?.at ?? 0;
  return {
    ...initialState(added, createdAt),
    id: 1,
    key: "",
    level: "repository",
    repositoryId: 1,
    origins: [1],
    source: "api",
    added,
    evidence: [],
    sources: [],
    trial: null,
    text: "The gateway validates input.",
    scope: null,
    kind: "fact",
    stoppedAt: null,
    hits: 0,
    lastHit: null,
    revision: 0,
    createdAt,
    newestPull: 0,
    ...fields,
  };
}

/** A down on F1 of that pull request. */
export function verdict(pullNumber: number, fields: Partial<NewDecision> = {}) {
  const finding = { findingId: crypto.randomUUID(), findingNumber: 1, path: "a.ts", title: "T" };
  return asRow(
    { ...finding, kind: "down", key: "", at: 0, repositoryId: 1, pullNumber, ...fields },
    0,
  );
}

export function recollection(fields: Partial<ReviewMemory>): ReviewMemory {
  const window = { dropped: [], edited: [], ratedUp: [] };
  return { repositoryId: 1, window, verdicts: [], applied: [], candidates: [], ...fields };
}
