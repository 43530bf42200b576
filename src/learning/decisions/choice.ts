import type { Drop, Tick } from "../../contract/api/staging.ts";
import type { Standing } from "../../contract/decision.ts";
import { findingLabel } from "../../contract/finding-content.ts";
import type { Account } from "../../contract/vocabulary.ts";
import { revisionOf } from "../../findings/identity.ts";
import type { Finding, RunFinding } from "../../findings/store.ts";
import { Fault } from "../../platform/fault.ts";
import { cleanText, collapseSpace } from "../../platform/text/lines.ts";

/** What a person sent for a staged run. */
export interface Choice {
  ticks: Tick[];
  /** Left out by a caller that drops whatever it did not tick. */
  drops?: Drop[];
  by: Account;
}

type Wording = Pick<Finding, "title" | "body" | "suggestion">;

/** What that comes to for one finding on offer. */
export interface Chosen {
  finding: Finding;
  kind: Standing;
  /** What to post. */
  wording: Wording;
  /** Why it was dropped, if the person said. */
  why: Pick<Drop, "reason" | "note"> | null;
}

const SUGGESTION_FENCE = /^ {0,3}`{3,}suggestion$/m;

function gistOf({ title, body, suggestion }: Wording): string {
  return JSON.stringify([collapseSpace(`${title} ${body}`).toLowerCase(), suggestion]);
}

function wordingOf(finding: Finding, tick: Partial<Tick> = {}): Wording {
  const body = tick.body === undefined ? finding.body : cleanText(tick.body);
  // A suggestion that the person wrote into the text takes the place of the model's.
  const isReplaced = SUGGESTION_FENCE.test(body) && !SUGGESTION_FENCE.test(finding.body);
  const { title = finding.title, suggestion = isReplaced ? null : finding.suggestion } = tick;
  return { title, body, suggestion };
}

export function chosenOf(finding: Finding, { ticks, drops }: Choice): Chosen {
  const tick = ticks.find(({ id }) => id === finding.id);
  const wording = wordingOf(finding, tick);
  if (tick) {
    const kind = gistOf(wording) === gistOf(finding) ? "kept" : "edited";
    return { finding, kind, wording, why: null };
  }
  const { reason, note } = drops?.find(({ id }) => id === finding.id) ?? {};
  return { finding, kind: "dropped", wording, why: reason || note ? { reason, note } : null };
}

function labelsOf(findings: readonly Finding[]): string {
  return findings.map(({ number }) => findingLabel(number)).join(", ");
}

/** Refuses a choice that was made on other findings, or other words, than the run has now. */
export function checkSeen(offered: readonly Finding[], { ticks, drops }: Choice): void {
  const both = drops?.find(({ id }) => ticks.some((tick) => tick.id === id));
  if (both) throw new Fault("invalid", `dropped: the finding with id ${both.id} is also ticked`);
  const seen = new Map([...ticks, ...(drops ?? [])].map(({ id, revision }) => [id, revision]));
  const reworded = offered.filter(
    (each) => (seen.get(each.id) ?? revisionOf(each)) !== revisionOf(each),
  );
  if (reworded.length > 0) {
    throw new Fault(
      "conflict",
      `Another run has reworded ${labelsOf(reworded)}. Read it again first.`,
    );
  }
  const unseen = drops ? offered.filter(({ id }) => !seen.has(id)) : [];
  if (unseen.length > 0) {
    throw new Fault(
      "conflict",
      `This run now offers ${labelsOf(unseen)} too. Read it again first.`,
    );
  }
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
