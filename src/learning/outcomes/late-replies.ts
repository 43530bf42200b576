import { findingsOfPull, isClosed } from "../../findings/store.ts";
import type { PullScope } from "../../pulls/scope.ts";
import { decisionsOfFindings } from "../decisions/log.ts";
import { leadingVerdict, tallyOf } from "../decisions/tally.ts";
import { findingOutcome, isFix, MERGE_KEY, type Outcome, rejectionKind } from "./outcome.ts";
import { recordOutcomes } from "./record.ts";
import { removeOutcome } from "./store.ts";

/**
 * A reply can wait for the queue, an outage or a cap. One that rejected a finding before the merge
 * takes the place of that finding's outcome, as if it had been read in time.
 */
export async function countLateReplies(
  scope: PullScope,
  outcomes: readonly Outcome[],
): Promise<void> {
  const { install } = scope;
  const { db } = install;
  const closed = (await findingsOfPull(db, scope)).filter(({ status }) => isClosed(status));
  for (const outcome of outcomes.filter(({ kind }) => kind === "unaddressed" || isFix(kind))) {
    const finding = closed.find(({ id }) => id === outcome.findingId);
    if (!finding) continue;
    const { repositoryId, pullNumber, isDry, at } = outcome;
    const verdict = leadingVerdict(tallyOf(await decisionsOfFindings(db, [finding.id])));
    if (verdict?.kind !== "down" || !verdict.isInferred || verdict.at > at) continue;
    const event = { repositoryId, pullNumber, key: MERGE_KEY, isDry, at };
    await recordOutcomes(install, {
      outcomes: [findingOutcome(event, finding, rejectionKind(finding), verdict.reason)],
      findings: [finding],
      alsoCommit: removeOutcome(db, outcome),
    });
  }
}
