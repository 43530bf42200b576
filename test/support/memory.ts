import { asRow, type NewDecision } from "../../src/decisions/decision.ts";
import type { Learning } from "../../src/memory/learnings/learning.ts";
import { firstStanding } from "../../src/memory/learnings/lifecycle.ts";
import type { Recollection } from "../../src/memory/recall/prompt-memory.ts";
import type { Vote } from "../../src/memory/tables.ts";

export function learning(fields: Partial<Learning> = {}, added: Vote | null = null): Learning {
  const createdAt = added?.at ?? 0;
  return {
    ...firstStanding(added, createdAt),
    id: 1,
    key: "",
    level: "repository",
    repositoryId: 1,
    origins: [1],
    source: "api",
    added,
    evidence: [],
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

export function recollection(fields: Partial<Recollection>): Recollection {
  const window = { dropped: [], edited: [], ratedUp: [] };
  return { repositoryId: 1, window, verdicts: [], applied: [], candidates: [], ...fields };
}
