import type { Authority } from "../../contract/decision.ts";
import type { Rating, VerdictReason } from "../../contract/verdict.ts";
import type { Account } from "../../contract/vocabulary.ts";
import type { Finding } from "../../findings/store.ts";
import type { Statement } from "../../platform/database.ts";
import { SECOND } from "../../platform/time.ts";
import type { PullScope } from "../../pulls/scope.ts";
import { about, type Decision, decisionId, type NewDecision } from "../decisions/decision.ts";
import { recordDecisions } from "../decisions/record.ts";
import { requestFixCheck } from "./claimed-fixes.ts";
import { followVerdicts } from "./follow.ts";

export interface Verdict {
  kind: Rating | "retracted" | "withdrawn";
  reason?: VerdictReason | null;
  note?: string | null;
  /** A model read it from a reply. */
  isInferred?: boolean;
  account: Account;
  authority: Authority;
  /** Names the comment, reaction or request, so that a repeat changes nothing. */
  key: string;
  at: number;
}

/** GitHub's times are whole seconds. Within one second, what reaches us later counts as later. */
export function placeInLog(time: number, log: readonly Decision[]): number {
  return log.reduce((latest, { at }) => (at < time + SECOND ? Math.max(latest, at) : latest), time);
}

/** The one way to give or take back a verdict, wherever it came from. Returns its decision's id. */
export async function applyVerdict(
  scope: PullScope,
  finding: Finding,
  verdict: Verdict,
  alsoCommit: Statement[] = [],
): Promise<string> {
  const { install } = scope;
  const { kind, reason, note, isInferred, account, authority, key, at } = verdict;
  const decision: NewDecision = {
    ...about(finding),
    kind,
    key,
    at,
    by: { account, authority },
    reason,
    note,
    isInferred,
    isDry: install.variables.DRY_RUN,
  };
  // It leaves the staged review as an untick would, so the keep rate counts it as one.
  const isDrop = kind === "down" && authority === "person" && finding.status === "staged";
  const drop: NewDecision[] = isDrop && !decision.isDry ? [{ ...decision, kind: "dropped" }] : [];
  await recordDecisions(install, [...drop, decision], alsoCommit);
  await followVerdicts(scope, finding.number);
  if (reason === "fixed") await requestFixCheck(scope, finding, { key, claim: note ?? "Fixed." });
  return decisionId(decision);
}
