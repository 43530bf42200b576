import { FindingContent, findingLabel } from "../../contract/finding-content.ts";
import { judgeDispute } from "../../engine/dispute.ts";
import { queueAnswer } from "../../findings/answers/send.ts";
import type { Finding } from "../../findings/store.ts";
import type { Install } from "../../install/install.ts";
import { Fault } from "../../platform/fault.ts";
import { digest } from "../../platform/text/digest.ts";
import { collapseSpace, shorten } from "../../platform/text/lines.ts";
import { openInstalledPull, type PullScope, readPull } from "../../pulls/scope.ts";
import type { Decision } from "../decisions/decision.ts";
import { recordDecisions } from "../decisions/record.ts";
import {
  countRulings,
  type DisputeEnd,
  MAX_RULINGS,
  pendingDisputes,
  rulingDecision,
} from "./dispute.ts";
import { type DisputeMessage, followVerdicts } from "./follow.ts";
import { modelChoiceOf, withJudge } from "./judge-ports.ts";
import { type FindingLog, readFindingLog } from "./settle.ts";

interface Objection {
  finding: Finding;
  claim: string;
  headSha: string;
  /** The same claim about the same code gets the stored ruling, and no second chance. */
  runId: string;
}

const MAX_REASON_LENGTH = 1000;

const OPENINGS: Record<DisputeEnd["state"], string> = {
  conceded: "is withdrawn: Winnow checked the objection against the code, and agrees.",
  upheld: "stands: Winnow checked the objection against the code, and disagrees.",
  unchecked: "stands, but the objection was not checked.",
};

async function askJudge(scope: PullScope, objection: Objection): Promise<DisputeEnd> {
  const { finding, claim, headSha, runId } = objection;
  const dispute = { finding: FindingContent.parse(finding), claim, models: modelChoiceOf(scope) };
  const ruling = await withJudge(scope, { kind: "dispute", runId, headSha }, (ports) =>
    judgeDispute(dispute, ports),
  );
  const reason = shorten(collapseSpace(ruling.reason), MAX_REASON_LENGTH);
  if (ruling.kind === "failed") return { state: "unchecked", reason };
  return { state: ruling.conceded ? "conceded" : "upheld", reason };
}

async function resolveDispute(
  scope: PullScope,
  objection: Objection,
  { log }: FindingLog,
): Promise<DisputeEnd> {
  if (countRulings(log) >= MAX_RULINGS) {
    return { state: "unchecked", reason: `The judge has ruled on it ${MAX_RULINGS} times.` };
  }
  try {
    return await askJudge(scope, objection);
  } catch (error) {
    if (!(error instanceof Fault) || error.retryable) throw error;
    return { state: "unchecked", reason: error.message };
  }
}

function replyText(finding: Finding, { state, reason }: DisputeEnd): string {
  const verdict = `**${findingLabel(finding.number)}** ${OPENINGS[state]} ${reason}`;
  if (state === "conceded") return verdict;
  return `${verdict}\n\nA trusted person other than the author can still close it.`;
}

async function endOf(scope: PullScope, disputed: FindingLog, down: Decision): Promise<DisputeEnd> {
  const { finding } = disputed;
  if (finding.status !== "open" && finding.status !== "staged") {
    return { state: "unchecked", reason: "The finding was not open." };
  }
  const claim = [down.reason, down.note].filter(Boolean).join(": ") || "No reason was given.";
  const { headSha } = await readPull(scope);
  const runId = `dispute-${digest(finding.id, headSha, claim)}`;
  const end = await resolveDispute(scope, { finding, claim, headSha, runId }, disputed);
  // Asked for before the ruling is stored: a retry after that would find nothing left to do.
  if (finding.postedAt !== null) {
    const key = end.state === "unchecked" ? `unchecked:${finding.id}` : runId;
    await queueAnswer(scope, { threadId: finding.threadId, key, text: replyText(finding, end) });
  }
  return end;
}

/** Has the judge rule on each agent's `down` that waits on a finding. */
export async function checkDispute(install: Install, message: DisputeMessage): Promise<void> {
  const scope = await openInstalledPull(install, message);
  if (!scope) return;
  const { findingNumber } = message;
  const disputed = await readFindingLog(scope, findingNumber);
  const [down] = pendingDisputes(disputed.finding, disputed.log);
  if (down) {
    const end = await endOf(scope, disputed, down);
    const { finding, log } = await readFindingLog(scope, findingNumber);
    // Its rater may have taken it back while the judge worked.
    if (pendingDisputes(finding, log).some(({ id }) => id === down.id)) {
      await recordDecisions(install, [rulingDecision(finding, down, end)]);
      scope.log.info("dispute.ended", { finding: findingNumber, state: end.state });
    }
  }
  // `followVerdicts` sends this message again while another dispute waits.
  await followVerdicts(scope, findingNumber);
}
