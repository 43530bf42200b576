import { findingLabel } from "../contract/finding-content.ts";
import { findingByNumber, findingOfThread } from "../findings/lookup.ts";
import type { Finding } from "../findings/store.ts";
import { react } from "../github/comments.ts";
import { accountOf } from "../github/user.ts";
import { decisionsOfFindings } from "../learning/decisions/log.ts";
import { applyVerdict, placeInLog } from "../learning/verdicts/apply.ts";
import { authorityOn } from "../learning/verdicts/authority.ts";
import { requestReply } from "../learning/verdicts/reply.ts";
import type { PullScope } from "../pulls/scope.ts";
import {
  type LearningCommand,
  learnFromComment,
  type Taught,
} from "./comments/learning-commands.ts";
import { type RateFinding, readTeachings, type Teaching } from "./comments/teaching.ts";
import { type Misread, usageReply } from "./comments/usage.ts";
import type { CommentEvent } from "./webhook/event.ts";

const MAX_COMMANDS = 50;

function keyOf({ comment }: CommentEvent): string {
  return `comment:${comment.place}:${comment.id}`;
}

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
): Promise<Taught> {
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
    key: `${keyOf(event)}:${position}`,
    at: placeInLog(event.createdAt, await decisionsOfFindings(scope.install.db, [finding.id])),
  });
  return { recorded: true, notice: null };
}

async function obey(
  scope: PullScope,
  event: CommentEvent,
  teaching: Teaching,
  position: number,
): Promise<Taught> {
  if (teaching.kind === "unreadable") return { recorded: false, reason: teaching.problem };
  if (teaching.kind === "rate_finding") return rateFinding(scope, event, teaching, position);
  const command: LearningCommand =
    teaching.kind === "remember"
      ? { ...teaching, verb: "remember" }
      : { ...teaching, verb: "rate", id: teaching.number };
  return learnFromComment(scope, event, command, position);
}

/** `/feedback` and `/remember` in a trusted person's comment, which gets at most one reply. */
export async function onTeaching(
  scope: PullScope,
  event: CommentEvent,
  body: string,
): Promise<void> {
  const teachings = readTeachings(body);
  const misread: Misread[] = [];
  const notices: string[] = [];
  let recorded = 0;
  for (const [position, teaching] of teachings.slice(0, MAX_COMMANDS).entries()) {
    const taught = await obey(scope, event, teaching, position);
    if (!taught.recorded) misread.push({ teaching, problem: taught.reason });
    else if (taught.notice) notices.push(taught.notice);
    if (taught.recorded) recorded += 1;
  }
  if (teachings.length > MAX_COMMANDS) {
    notices.push(`Only the first ${MAX_COMMANDS} commands of a comment are read.`);
  }

  const text = [...new Set(notices), usageReply(misread)].join("\n\n").trim();
  if (text) await requestReply(scope, { threadId: event.threadId, key: keyOf(event), text });
  if (recorded === 0 || scope.install.variables.DRY_RUN) return;
  await react(scope.client, event.comment, "+1").catch((error: unknown) => {
    scope.log.error("reaction.failed", error);
  });
}
