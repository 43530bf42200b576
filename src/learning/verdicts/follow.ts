import { refreshGate } from "../../findings/gate/refresh.ts";
import { gateCheckOf } from "../../findings/gate/store.ts";
import type { PullKey } from "../../pulls/run-message.ts";
import type { PullScope } from "../../pulls/scope.ts";
import { storedPull } from "../../pulls/store.ts";
import { leadingVerdict, tallyOf } from "../decisions/tally.ts";
import { requestLearning } from "../distil/request.ts";
import { requestOutcomes } from "../outcomes/request.ts";
import { pendingDisputes } from "./dispute.ts";
import { type FindingLog, settleFinding } from "./settle.ts";

export interface DisputeMessage extends PullKey {
  kind: "dispute";
  findingNumber: number;
}

function isFalsePositive({ log }: FindingLog): boolean {
  const { verdicts, conceded } = tallyOf(log);
  const counted = [...verdicts.filter(({ authority }) => authority === "person"), ...conceded];
  return counted.some(({ reason }) => reason === "false-positive");
}

/** A waiting run will set the gate. Refreshed sooner, it would say that nothing was reviewed. */
async function awaitsRun(scope: PullScope): Promise<boolean> {
  const { db } = scope.install;
  const pull = await storedPull(db, scope);
  return pull !== undefined && (await gateCheckOf(db, pull))?.result.state === "waiting";
}

/** The reply may have been written before the merge, whose outcomes then have to count it. */
async function isLateRejection(scope: PullScope, { log }: FindingLog): Promise<boolean> {
  const verdict = leadingVerdict(tallyOf(log));
  if (verdict?.kind !== "down" || !verdict.isInferred) return false;
  return (await storedPull(scope.install.db, scope))?.state === "merged";
}

/** All that follows from a finding's verdicts: status, suppression, dispute, draft and gate. */
export async function followVerdicts(scope: PullScope, findingNumber: number): Promise<void> {
  const { install, repositoryId, number } = scope;
  const settled = await settleFinding(scope, findingNumber);
  if (scope.repository.removedAt !== null) return;
  if (pendingDisputes(settled.finding, settled.log).length > 0) {
    const message: DisputeMessage = { kind: "dispute", repositoryId, number, findingNumber };
    await install.env.LEARNING.send(message);
  }
  if (isFalsePositive(settled)) await requestLearning(install, repositoryId);
  if (await isLateRejection(scope, settled)) await requestOutcomes(scope);
  if (!(await awaitsRun(scope))) await refreshGate(scope);
}
