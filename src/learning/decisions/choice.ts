import type { Tick } from "../../contract/api/staging.ts";
import type { Standing } from "../../contract/decision.ts";
import { findingLabel } from "../../contract/finding-content.ts";
import type { Account } from "../../contract/vocabulary.ts";
import type { Finding, RunFinding } from "../../findings/store.ts";
import { Fault } from "../../platform/fault.ts";
import { cleanText, collapseSpace } from "../../platform/text/lines.ts";

/** What a person sent for a staged run. */
export interface Choice {
  ticks: Tick[];
  by: Account;
}

/** What that comes to for one finding on offer. */
export interface Chosen {
  finding: Finding;
  kind: Standing;
  /** The text to post. */
  body: string;
}

function wording(text: string): string {
  return collapseSpace(text).toLowerCase();
}

export function chosenOf(finding: Finding, ticks: readonly Tick[]): Chosen {
  const tick = ticks.find(({ id }) => id === finding.id);
  if (!tick) return { finding, kind: "dropped", body: finding.body };
  const body = tick.body === undefined ? finding.body : cleanText(tick.body);
  return { finding, kind: wording(body) === wording(finding.body) ? "kept" : "edited", body };
}

/** Refuses ticks that the run cannot post. */
export function checkTicks(ofRun: readonly RunFinding[], ticks: readonly Tick[]): void {
  const findings = new Map(ofRun.map(({ finding }) => [finding.id, finding]));
  const seen = new Set<string>();
  for (const { id } of ticks) {
    const finding = findings.get(id);
    if (!finding) throw new Fault("invalid", `findings: this run has no finding with id ${id}`);
    const label = findingLabel(finding.number);
    if (seen.has(id)) throw new Fault("invalid", `findings: ${label} is ticked twice`);
    seen.add(id);
    if (finding.status === "staged") continue;
    const why =
      finding.status === "hidden" ? `hidden. ${finding.hiddenReason}` : `${finding.status}.`;
    throw new Fault("conflict", `${label} is not on offer: it is ${why}`);
  }
  if (ticks.length === 0 && ofRun.some(({ finding }) => finding.status === "staged")) {
    throw new Fault("invalid", "findings: tick at least one, or reject the run to drop them all");
  }
}
