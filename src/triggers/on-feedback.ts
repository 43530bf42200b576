import { findingLabel } from "../contract/finding-content.ts";
import { acknowledge, queueAnswer } from "../findings/answers/send.ts";
import { findingByNumber, findingOfThread } from "../findings/lookup.ts";
import type { Finding } from "../findings/store.ts";
import { commentKey } from "../github/comments.ts";
import { accountOf } from "../github/user.ts";
import { decisionsOfFindings } from "../learning/decisions/log.ts";
import { applyVerdict, placeInLog } from "../learning/verdicts/apply.ts";
import { authorityOn } from "../learning/verdicts/authority.ts";
import type { PullScope } from "../pulls/scope.ts";
import { type RateFinding, type FeedbackCommand } from "./comments/feedback-commands.ts";
import {
  type LearningCommand,
  runLearningCommand,
  type CommandResult,
} from "./comments/learning-commands.ts";
import { type Misread, usageReply, whatWasRecorded } from "./comments/usage.ts";
import type { CommentEvent } from "./webhook/event.ts";

const MAX_COMMANDS = 50;

async function findingMeant(
  scope: PullScope,
  { threadId }: CommentEvent,
  { number }: RateFinding,
): Promise<Finding | undefined> {
  if (number !== null) return findingByNumber(scope.install.db, scope, number);
  return threadId === null ? undefined : findingOfThread(scope.install.db, scope, threadId);
}

async function rateFinding(
  scope: PullScope,
  event: CommentEvent,
  command: RateFinding,
  position: number,
): Promise<CommandResult> {
  const { number, rating, reason, note } = command;
  const finding = await findingMeant(scope, event, command);
  if (!finding) {
    const problem =
      number === null
        ? "Outside a finding's own thread, give its number."
        : `This pull request has no finding ${findingLabel(number)}.`;
    return { recorded: false, reason: problem };
  }
  const account = accountOf(event.author);
  await applyVerdict(scope, finding, {
    kind: rating,
    reason,
    note,
    account,
    authority: await authorityOn(scope, finding, { account, kind: "person" }),
    key: `${commentKey(event.comment)}:${position}`,
    at: placeInLog(event.createdAt, await decisionsOfFindings(scope.install.db, [finding.id])),
  });
  const notice = command.isAmbiguous ? whatWasRecorded(command, finding.number) : null;
  return { recorded: true, notice };
}

async function runCommand(
  scope: PullScope,
  event: CommentEvent,
  command: FeedbackCommand,
  position: number,
): Promise<CommandResult> {
  if (command.kind === "unreadable") return { recorded: false, reason: command.problem };
  if (command.kind === "rate_finding") return rateFinding(scope, event, command, position);
  const onLearning: LearningCommand =
    command.kind === "remember"
      ? { ...command, verb: "remember" }
      : { ...command, verb: "rate", id: command.number };
  return runLearningCommand(scope, event, onLearning, position);
}

/** `/feedback` and `/remember` in a trusted person's comment, which gets at most one reply. */
export async function onFeedback(
  scope: PullScope,
  event: CommentEvent,
  commands: readonly FeedbackCommand[],
): Promise<void> {
  const misread: Misread[] = [];
  const notices: string[] = [];
  let recorded = 0;
  for (const [position, command] of commands.slice(0, MAX_COMMANDS).entries()) {
    const result = await runCommand(scope, event, command, position);
    if (!result.recorded) misread.push({ command, problem: result.reason });
    else if (result.notice) notices.push(result.notice);
    if (result.recorded) recorded += 1;
  }
  if (commands.length > MAX_COMMANDS) {
    notices.push(`Only the first ${MAX_COMMANDS} commands of a comment are read.`);
  }

  const text = [...new Set(notices), usageReply(misread)].join("\n\n").trim();
  if (text)
    await queueAnswer(scope, { threadId: event.threadId, key: commentKey(event.comment), text });
  if (recorded > 0) await acknowledge(scope, event.comment, "+1");
}
