import type { VerdictView } from "../../contract/verdict.ts";
import type { Finding } from "../../findings/store.ts";
import { isoTime } from "../../platform/time.ts";
import type { Decision } from "../decisions/decision.ts";
import { tallyOf } from "../decisions/tally.ts";
import { disputeOf } from "./dispute.ts";

export function verdictViews(finding: Finding, log: readonly Decision[]): VerdictView[] {
  return tallyOf(log).verdicts.map((verdict) => ({
    id: verdict.id,
    raterId: verdict.actorId,
    login: verdict.actorLogin,
    countsAs: verdict.authority,
    rating: verdict.kind === "up" ? "up" : "down",
    reason: verdict.reason,
    note: verdict.note,
    at: isoTime(verdict.at),
    dispute: disputeOf(finding, log, verdict),
  }));
}
