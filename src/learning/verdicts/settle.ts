import { findingByNumber } from "../../findings/lookup.ts";
import { restage } from "../../findings/restage.ts";
import { type Finding, updateFinding } from "../../findings/store.ts";
import { commit, type Statement } from "../../platform/database.ts";
import { Fault } from "../../platform/fault.ts";
import type { PullScope } from "../../pulls/scope.ts";
import type { Decision } from "../decisions/decision.ts";
import { decisionsOfFindings } from "../decisions/log.ts";
import { tallyOf } from "../decisions/tally.ts";
import { statusAfter, suppressingVerdict } from "./effect.ts";
import { setSuppression } from "./suppression.ts";

/** A finding with all its decisions. */
export interface FindingLog {
  finding: Finding;
  log: Decision[];
}

const MAX_WRITES = 10;

export async function readFindingLog(scope: PullScope, number: number): Promise<FindingLog> {
  const { db } = scope.install;
  const finding = await findingByNumber(db, scope, number);
  if (!finding) throw new Fault("not_found", `Pull request ${scope.number} has no F${number}.`);
  return { finding, log: await decisionsOfFindings(db, [finding.id]) };
}

async function effectsOf(
  { install }: PullScope,
  { finding, log }: FindingLog,
): Promise<Statement[]> {
  const { db, variables } = install;
  const tally = tallyOf(log);
  const status = statusAfter(finding, tally);
  const suppression = setSuppression(db, finding.id, suppressingVerdict(finding, tally));
  if (status === finding.status) return [suppression];
  if (status === "staged") return [suppression, ...(await restage(db, finding, variables.DRY_RUN))];
  return [suppression, updateFinding(db, finding.id, { status }, finding.status)];
}

/** Brings a finding's status and suppression in line with the log. Safe to repeat. */
export async function settleFinding(scope: PullScope, number: number): Promise<FindingLog> {
  let before = await readFindingLog(scope, number);
  // Read again after each write, since a slower caller may have written an older result over it.
  for (let writes = 0; writes < MAX_WRITES; writes += 1) {
    await commit(scope.install.db, await effectsOf(scope, before));
    const after = await readFindingLog(scope, number);
    const { finding, log } = after;
    const isSettled = finding.status === statusAfter(finding, tallyOf(log));
    if (isSettled && log.length === before.log.length) return after;
    before = after;
  }
  throw new Fault("conflict", `Others keep rating F${number}. Try again.`, { retryable: true });
}
