import type { OutcomeKind } from "../../contract/decision.ts";
import { faultsOnlyTheComment } from "../../contract/verdict.ts";
import type { Finding } from "../../findings/store.ts";
import { digest } from "../../platform/text/digest.ts";
import type { outcomes } from "./tables.ts";

export type Outcome = typeof outcomes.$inferSelect;

/** Where and when something happened. `key` tells apart events that can happen more than once. */
export type OutcomeEvent = Pick<Outcome, "repositoryId" | "pullNumber" | "isDry" | "at"> & {
  key: string;
};

/** The `key` of the outcomes that a merge records. */
export const MERGE_KEY = "merge";

/** The `detail` of a gate regret. */
export const PASSED_CRITICAL = "passed_critical";
export const BLOCKED_ON_NOISE = "blocked_on_noise";

/** The `detail` of an unaddressed finding that someone approved of. */
export const RATED_UP = "rated_up";

export function isFix(kind: OutcomeKind): boolean {
  return kind === "accepted" || kind === "fixed";
}

export function isRejection(kind: OutcomeKind): boolean {
  return kind === "false_positive" || kind === "dismissed";
}

export function rejectionKind({ status }: Pick<Finding, "status">): OutcomeKind {
  return status === "false_positive" ? status : "dismissed";
}

export function wasUnwanted({ kind, detail }: Pick<Outcome, "kind" | "detail">): boolean {
  return isRejection(kind) && !faultsOnlyTheComment(detail);
}

export function newOutcome(
  { key, ...event }: OutcomeEvent,
  facts: Pick<Outcome, "kind" | "summary"> & Partial<Outcome>,
): Outcome {
  const { repositoryId, pullNumber } = event;
  const subject = facts.findingId ?? facts.path ?? "";
  return {
    id: digest(`${repositoryId}#${pullNumber}`, key, facts.kind, subject),
    detail: null,
    findingId: null,
    findingNumber: null,
    fingerprint: null,
    path: "",
    line: null,
    severity: null,
    category: null,
    confidence: null,
    ...event,
    ...facts,
  };
}

export function findingOutcome(
  event: OutcomeEvent,
  finding: Finding,
  kind: OutcomeKind,
  detail: string | null = null,
): Outcome {
  const { id: findingId, number: findingNumber, title: summary } = finding;
  const { fingerprint, path, line, severity, category, confidence } = finding;
  const snapshot = { fingerprint, path, line, severity, category, confidence, summary };
  return newOutcome(event, { kind, detail, findingId, findingNumber, ...snapshot });
}
