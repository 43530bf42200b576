import { isProtected } from "../../contract/vocabulary.ts";
import { type Finding, findingsOfPull, updateFinding } from "../../findings/store.ts";
import { trackFindings } from "../../findings/track.ts";
import { githubCode } from "../../github/code-source.ts";
import { commit } from "../../platform/database.ts";
import { latestBaseline } from "../../pulls/baseline.ts";
import type { PullKey } from "../../pulls/run-message.ts";
import { type PullScope, readHead } from "../../pulls/scope.ts";
import { decisionsOfFindings } from "../decisions/log.ts";
import { stakesOf } from "./stakes.ts";

export interface FixClaimMessage extends PullKey {
  kind: "fix_claim";
  findingNumber: number;
  /** The verdict that makes the claim. */
  key: string;
  claim: string;
}

/** The reason of a fix that was confirmed on someone's word, outside a round. */
export const CLAIMED_FIX = "claim";

/** A rating closes nothing, so an `up fixed` on a finding that holds the gate has the fix checked. */
export async function requestFixCheck(
  scope: PullScope,
  finding: Finding,
  { key, claim }: Pick<FixClaimMessage, "key" | "claim">,
): Promise<void> {
  const { install, repository, repositoryId, number } = scope;
  if (finding.status !== "open" || repository.removedAt !== null) return;
  if (!isProtected(finding) && !(await stakesOf(scope)).blockOn.includes(finding.severity)) return;
  const message = { repositoryId, number, findingNumber: finding.number, key, claim };
  await install.env.LEARNING.send({ kind: "fix_claim", ...message } satisfies FixClaimMessage);
}

/**
 * Rounds read only what differs from the last one. So a fix that was confirmed and then taken back
 * before any round saw it would never be missed. Its finding opens again for the next round to rule on.
 */
export async function reopenUnreviewedFixes(scope: PullScope): Promise<void> {
  const { db } = scope.install;
  const fixed = (await findingsOfPull(db, scope)).filter(({ status }) => status === "fixed");
  if (fixed.length === 0) return;
  const reviewed = await latestBaseline(db, scope, { orStaged: true });
  const log = await decisionsOfFindings(
    db,
    fixed.map(({ id }) => id),
  );
  const unseen = fixed.filter(({ id }) =>
    log.some(
      ({ findingId, reason, at }) =>
        findingId === id && reason === CLAIMED_FIX && at > (reviewed?.createdAt ?? 0),
    ),
  );
  if (unseen.length === 0) return;

  const { pull, files } = await readHead(scope);
  const atRisk = unseen.filter(
    ({ headSha }) => ![pull.headSha, reviewed?.headSha].includes(headSha),
  );
  const tracked = await trackFindings(atRisk, files, githubCode(scope.client, pull.headSha));
  await commit(
    db,
    tracked.flatMap(({ id, stands }) =>
      stands ? updateFinding(db, id, { status: "open" }, "fixed") : [],
    ),
  );
}
