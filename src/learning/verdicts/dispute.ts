import type { DisputeView } from "../../contract/verdict.ts";
import type { Finding } from "../../findings/store.ts";
import { about, type Decision, decisionId, type NewDecision } from "../decisions/decision.ts";
import { tallyOf } from "../decisions/tally.ts";

/** Rulings on a finding are limited, so that nobody can reword until the judge gives way. */
export const MAX_RULINGS = 3;

/** How a dispute ended. `unchecked` leaves the finding standing, as `upheld` does. */
export interface DisputeEnd {
  state: Exclude<DisputeView["state"], "pending">;
  reason: string;
}

/** A ruling takes the time of the `down` that it answers, so it cannot attach to a later one. */
export function rulingDecision(finding: Finding, down: Decision, end: DisputeEnd): NewDecision {
  const { actorId: id, actorLogin: login } = down;
  return {
    ...about(finding),
    kind: end.state === "conceded" ? "conceded" : "upheld",
    key: `dispute:${down.id}`,
    at: down.at,
    by: { account: id === null ? null : { id, login: login ?? "" }, authority: "agent" },
    reason: end.state === "unchecked" ? "unchecked" : null,
    note: end.reason,
    isDry: down.isDry,
  };
}

/** Null for a verdict that is no dispute. */
export function disputeOf(
  finding: Finding,
  log: readonly Decision[],
  verdict: Decision,
): DisputeView | null {
  if (verdict.kind !== "down" || verdict.authority !== "agent") return null;
  const id = decisionId(rulingDecision(finding, verdict, { state: "upheld", reason: "" }));
  const ruling = log.find((decision) => decision.id === id);
  if (ruling) {
    const state = ruling.kind === "conceded" ? "conceded" : "upheld";
    return { state: ruling.reason === "unchecked" ? "unchecked" : state, reason: ruling.note };
  }
  return { state: "pending", reason: null };
}

export function pendingDisputes(finding: Finding, log: readonly Decision[]): Decision[] {
  return tallyOf(log).verdicts.filter(
    (verdict) => disputeOf(finding, log, verdict)?.state === "pending",
  );
}

export function countRulings(log: readonly Decision[]): number {
  return log.filter(
    ({ kind, reason }) => kind === "conceded" || (kind === "upheld" && reason !== "unchecked"),
  ).length;
}
