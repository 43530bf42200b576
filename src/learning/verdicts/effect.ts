import { faultsOnlyTheComment } from "../../contract/verdict.ts";
import { type FindingStatus, isProtected } from "../../contract/vocabulary.ts";
import { type Finding, isClosed } from "../../findings/store.ts";
import type { Decision } from "../decisions/decision.ts";
import type { Tally } from "../decisions/tally.ts";

function peoplesDowns({ verdicts }: Tally): Decision[] {
  return verdicts.filter(({ kind, authority }) => kind === "down" && authority === "person");
}

function closedBy({ reason }: Decision): FindingStatus {
  if (reason === "false-positive") return "false_positive";
  return reason === "not-worth-fixing" ? "wontfix" : "dismissed";
}

/** The status that a finding's decisions leave it with, in whatever order they arrived. */
export function statusAfter(finding: Finding, tally: Tally): FindingStatus {
  if (finding.status === "hidden") return "hidden";
  const downs = peoplesDowns(tally);
  const down = downs.findLast((each) => closedBy(each) !== "dismissed") ?? downs[0];
  if (down) return closedBy(down);
  if (tally.conceded.length > 0) return "false_positive";
  if (!isClosed(finding.status)) return finding.status;
  if (tally.staged?.kind === "dropped") return "dismissed";
  if (finding.postedAt === null && !tally.firstPost) return "staged";
  return tally.fix ? "fixed" : "open";
}

/** The rejection that reaches beyond the finding's own pull request, if any does. */
export function suppressingVerdict(finding: Finding, tally: Tally): Decision | undefined {
  if (isProtected(finding)) return undefined;
  return peoplesDowns(tally).findLast(({ reason }) => !faultsOnlyTheComment(reason));
}
