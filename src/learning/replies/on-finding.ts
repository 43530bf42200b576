import { findingLabel } from "../../contract/finding-content.ts";
import type { Intent } from "../../contract/reply.ts";
import { faultsOnlyTheComment, MAX_NOTE_LENGTH, type Rating } from "../../contract/verdict.ts";
import { isProtected } from "../../contract/vocabulary.ts";
import { answerAboutFinding } from "../../engine/replies/finding-talk.ts";
import { type Finding, isClosed } from "../../findings/store.ts";
import { shorten } from "../../platform/text/lines.ts";
import { type PullScope, readHead } from "../../pulls/scope.ts";
import { about, asRow, type NewDecision } from "../decisions/decision.ts";
import { recordDecisions } from "../decisions/record.ts";
import { tallyOf, yieldsTo } from "../decisions/tally.ts";
import { applyVerdict, placeInLog } from "../verdicts/apply.ts";
import { authorityOn } from "../verdicts/authority.ts";
import { checkFix } from "../verdicts/check-fix.ts";
import { countRulings, MAX_RULINGS, rulingDecision } from "../verdicts/dispute.ts";
import { followVerdicts } from "../verdicts/follow.ts";
import { findingAtHead, withJudge } from "../verdicts/judge-ports.ts";
import type { FindingLog } from "../verdicts/settle.ts";
import { exchangeOf } from "./exchange.ts";
import { repliesOfPull, type Reply, replyRunId } from "./store.ts";

/** A reply that has been read, and the two ways to respond to it. Each happens at most once. */
export interface ReplyTurn {
  scope: PullScope;
  reply: Reply;
  /** Names the reply in the decision log and in its answer. */
  key: string;
  answer(text: string): Promise<void>;
  react(): Promise<void>;
}

const DISMISSED_AS: Record<NonNullable<Reply["reason"]>, string> = {
  "false-positive": " as a false positive",
  "not-worth-fixing": " as not worth fixing",
  "wrong-location": " as being on the wrong code",
  duplicate: " as a duplicate",
  unclear: " as unclear",
  other: "",
};

function feedbackCommand({ threadId }: Reply, finding: Finding, rating: Rating): string {
  const label =
    threadId !== null && threadId === finding.threadId ? "" : ` ${findingLabel(finding.number)}`;
  return `\`/feedback${label} ${rating}\``;
}

function dismissalLine(reply: Reply, finding: Finding): string {
  const isLasting = !isProtected(finding) && !faultsOnlyTheComment(reply.reason);
  const reach = isLasting ? "and will not raise it again in this file" : "on this pull request";
  return `Dismissed **${findingLabel(finding.number)}**${DISMISSED_AS[reply.reason ?? "other"]}${isLasting ? "," : ""} ${reach}. To undo that, reply ${feedbackCommand(reply, finding, "up")}.`;
}

async function rate(turn: ReplyTurn, { finding, log }: FindingLog, kind: Rating): Promise<void> {
  const { scope, reply, key } = turn;
  const account = { id: reply.authorId, login: reply.authorLogin };
  const authority = await authorityOn(scope, finding, { account, kind: "person" });
  const own = tallyOf(log).verdicts.find(
    (each) => each.actorId === account.id && each.authority === authority,
  );
  if (yieldsTo({ kind, isInferred: true }, own)) {
    if (own?.kind === kind) return turn.react();
    if (kind === "up") return;
    const command = feedbackCommand(reply, finding, "down");
    return turn.answer(
      `Your earlier rating of **${findingLabel(finding.number)}** as useful stands. To dismiss it, reply ${command}.`,
    );
  }

  // An author's objection to a blocking finding becomes a dispute, and its ruling is the answer.
  const isNews = kind === "down" && !isClosed(finding.status);
  // Before the verdict, after which a retry would find the finding closed and say nothing.
  if (isNews && authority === "person") await turn.answer(dismissalLine(reply, finding));
  await applyVerdict(scope, finding, {
    kind,
    reason: kind === "up" ? "useful" : reply.reason,
    note: shorten(reply.body.trim(), MAX_NOTE_LENGTH),
    isInferred: true,
    account,
    authority,
    key,
    at: placeInLog(reply.at, log),
  });
  if (!isNews) await turn.react();
}

/** Questions share the limit on rulings, or asking until the judge gives way would get round it. */
async function mayConcede(
  { scope, reply }: ReplyTurn,
  { finding, log }: FindingLog,
): Promise<boolean> {
  const questions = (await repliesOfPull(scope.install.db, scope)).filter(
    ({ findingNumber, intent, isDone }) =>
      findingNumber === reply.findingNumber && intent === "question" && isDone,
  );
  return finding.status === "open" && questions.length + countRulings(log) < MAX_RULINGS;
}

/** Nobody objected, so the objection that is conceded has no rater. */
async function concede({ scope, key }: ReplyTurn, finding: Finding, reason: string): Promise<void> {
  const { install } = scope;
  const note = shorten(reason, MAX_NOTE_LENGTH);
  const down: NewDecision = {
    ...about(finding),
    kind: "down",
    key,
    at: Date.now(),
    by: { account: null, authority: "agent" },
    reason: "false-positive",
    note,
    isInferred: true,
    isDry: install.variables.DRY_RUN,
  };
  const ruling = rulingDecision(finding, asRow(down, 0), { state: "conceded", reason: note });
  await recordDecisions(install, [down, ruling]);
}

async function answerQuestion(turn: ReplyTurn, subject: FindingLog): Promise<void> {
  const { scope, reply } = turn;
  const { finding } = subject;
  const head = await readHead(scope);
  const atHead = await findingAtHead(scope, finding, head);
  const question = {
    exchange: await exchangeOf(scope, reply, finding.commentId),
    mayConcede: await mayConcede(turn, subject),
  };
  const job = { kind: "reply", runId: replyRunId(reply), headSha: head.pull.headSha } as const;
  const outcome = await withJudge(scope, job, (ports) =>
    answerAboutFinding(atHead, question, ports),
  );
  if (outcome.kind === "failed")
    return turn.answer(`There is no answer this time. ${outcome.reason}`);
  if (outcome.conceded) {
    await turn.answer(`${outcome.answer}\n\n**${findingLabel(finding.number)}** is withdrawn.`);
    await concede(turn, finding, outcome.answer);
  } else await turn.answer(outcome.answer);
  // Also without a concession, which an earlier attempt may have recorded before it stopped.
  await followVerdicts(scope, finding.number);
}

export const ON_FINDING: Record<
  Exclude<Intent, "other" | "review">,
  (turn: ReplyTurn, subject: FindingLog) => Promise<void>
> = {
  reject: (turn, subject) => rate(turn, subject, "down"),
  accept: (turn, subject) => rate(turn, subject, "up"),
  fixed: async (turn, { finding }) =>
    turn.answer(await checkFix(turn.scope, finding, turn.reply.body)),
  question: answerQuestion,
};
