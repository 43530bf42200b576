import { findingLabel } from "../../contract/finding-content.ts";
import { judgeFix } from "../../engine/replies/finding-talk.ts";
import { queueAnswer } from "../../findings/answers/send.ts";
import { setThreadsResolved } from "../../findings/publish/resolve-threads.ts";
import { type Finding, updateFinding } from "../../findings/store.ts";
import type { Install } from "../../install/install.ts";
import { Fault } from "../../platform/fault.ts";
import { digest } from "../../platform/text/digest.ts";
import { collapseSpace, shorten } from "../../platform/text/lines.ts";
import { codeSpan } from "../../platform/text/markdown.ts";
import { openJournal } from "../../pulls/runs/journal.ts";
import { openInstalledPull, type PullScope, readHead } from "../../pulls/scope.ts";
import { about } from "../decisions/decision.ts";
import { recordDecisions } from "../decisions/record.ts";
import { CLAIMED_FIX, type FixClaimMessage } from "./claimed-fixes.ts";
import { followVerdicts } from "./follow.ts";
import { findingAtHead, withJudge } from "./judge-ports.ts";
import { readFindingLog } from "./settle.ts";

/** So that nobody can reword a claim until the judge gives way. */
const MAX_CHECKS_OF_A_HEAD = 3;
const MAX_REASON_LENGTH = 1000;

function unchecked({ number }: Finding, why: string): string {
  return `**${findingLabel(number)}** stays open, because the fix was not checked. ${why} The review of the next push checks it.`;
}

async function recordFix(
  scope: PullScope,
  finding: Finding,
  { headSha, note }: { headSha: string; note: string },
): Promise<void> {
  const { install } = scope;
  const fix = { kind: "fixed", key: `claim:${headSha}`, reason: CLAIMED_FIX, note } as const;
  await recordDecisions(
    install,
    [{ ...about(finding), ...fix, at: Date.now(), isDry: install.variables.DRY_RUN }],
    [updateFinding(install.db, finding.id, { status: "fixed", headSha }, "open")],
  );
}

async function ruleOnClaim(scope: PullScope, finding: Finding, claim: string): Promise<string> {
  const head = await readHead(scope);
  const { headSha } = head.pull;
  const runId = `fix-${digest(finding.id, headSha)}`;
  const key = digest(claim);
  const journal = await openJournal(scope.install.env.BUCKET, runId);
  const checked = new Set(journal.keys().map((entry) => entry.split("/")[0]));
  if (!checked.has(key) && checked.size >= MAX_CHECKS_OF_A_HEAD) {
    return unchecked(finding, `This commit was checked for it ${MAX_CHECKS_OF_A_HEAD} times.`);
  }

  const subject = await findingAtHead(scope, finding, head);
  const ruling = await withJudge(scope, { kind: "reply", runId, headSha }, (ports) =>
    judgeFix(subject, { key, claim }, ports),
  );
  if (ruling.kind === "failed") return unchecked(finding, ruling.reason);
  const note = shorten(collapseSpace(ruling.reason), MAX_REASON_LENGTH);
  const [label, commit] = [findingLabel(finding.number), codeSpan(headSha.slice(0, 7))];
  if (!ruling.fixed) {
    return `**${label}** is still open at ${commit}. ${note}\n\nIf the fix is not pushed yet, say so again once it is.`;
  }
  await recordFix(scope, finding, { headSha, note });
  return `**${label}** is fixed at ${commit}. ${note}`;
}

/** Has the judge look for the fix at the head, and closes the finding if it is there. Returns the answer. */
export async function checkFix(scope: PullScope, finding: Finding, claim: string): Promise<string> {
  const answer =
    finding.status === "open"
      ? await ruleOnClaim(scope, finding, claim)
      : `**${findingLabel(finding.number)}** is already ${finding.status === "fixed" ? "marked as fixed" : "closed"}.`;
  await followVerdicts(scope, finding.number);
  const { finding: after } = await readFindingLog(scope, finding.number);
  if (after.status === "fixed") await setThreadsResolved(scope, [after], true);
  return answer;
}

/** For an `up fixed` on a finding that holds the gate. */
export async function checkFixClaim(install: Install, message: FixClaimMessage): Promise<void> {
  const scope = await openInstalledPull(install, message);
  if (!scope) return;
  const { finding } = await readFindingLog(scope, message.findingNumber);
  const text = await checkFix(scope, finding, message.claim).catch((error: unknown) => {
    if (!(error instanceof Fault) || error.retryable) throw error;
    return unchecked(finding, error.message);
  });
  if (finding.postedAt === null) return;
  await queueAnswer(scope, { threadId: finding.threadId, key: `fix:${message.key}`, text });
}
