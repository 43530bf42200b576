import { findingByNumber, findingOfThread } from "../findings/lookup.ts";
import type { Finding } from "../findings/store.ts";
import { readCommentBody } from "../github/comments.ts";
import { hasStatus } from "../github/fault.ts";
import { isTrusted } from "../install/access/trust.ts";
import { mentionHandles } from "../install/handles.ts";
import { queueReply } from "../learning/replies/job.ts";
import { addReply, type Reply, storedReply } from "../learning/replies/store.ts";
import { shorten } from "../platform/text/lines.ts";
import { latestBaseline } from "../pulls/baseline.ts";
import { type PullScope, readPull } from "../pulls/scope.ts";
import { readComment } from "./comments/comment.ts";
import { onFeedback } from "./on-feedback.ts";
import { onRequest } from "./on-request.ts";
import type { CommentEvent } from "./webhook/event.ts";

const MAX_REPLY_LENGTH = 4000;

type Said = Pick<Reply, "body" | "isAddressed" | "intent"> & { finding?: Finding };

async function bodyOf({ client }: PullScope, event: CommentEvent): Promise<string> {
  try {
    return event.body ?? (await readCommentBody(client, event.comment));
  } catch (error) {
    if (hasStatus(error, 404)) return "";
    throw error;
  }
}

function replyOf(
  { repositoryId, number }: PullScope,
  { comment, threadId, author, createdAt }: CommentEvent,
  { finding, body, ...rest }: Said,
): Reply {
  return {
    ...rest,
    repositoryId,
    number,
    place: comment.place,
    commentId: comment.id,
    threadId,
    findingNumber: finding?.number ?? null,
    authorId: author.id,
    authorLogin: author.login,
    body: shorten(body, MAX_REPLY_LENGTH),
    at: createdAt,
    reason: null,
    isDone: false,
    waitsBecause: null,
  };
}

function passToModel(scope: PullScope, event: CommentEvent, said: Said): Promise<void> {
  return queueReply(scope.install, replyOf(scope, event, said));
}

async function isHeadReviewed(scope: PullScope): Promise<boolean> {
  const baseline = await latestBaseline(scope.install.db, scope, { orStaged: true });
  if (!baseline) return false;
  const { headSha, baseRef } = await readPull(scope);
  return baseline.headSha === headSha && baseline.baseRef === baseRef;
}

/** The finding that a comment outside any thread is about, if it names exactly one. */
async function namedFinding(scope: PullScope, body: string): Promise<Finding | undefined> {
  const [number, other] = new Set(
    Array.from(body.matchAll(/\bF(\d{1,9})\b/gi), ([, n]) => Number(n)),
  );
  if (number === undefined || other !== undefined) return undefined;
  const finding = await findingByNumber(scope.install.db, scope, number);
  return finding?.postedAt ? finding : undefined;
}

/**
 * A mention in words that are no verb. What it was first taken for is stored, because a redelivery
 * may find the head reviewed, or a new one.
 */
async function onOtherWording(
  scope: PullScope,
  event: CommentEvent,
  body: string,
  ofThread: Finding | undefined,
): Promise<void> {
  const { db } = scope.install;
  const asReview = replyOf(scope, event, { body, isAddressed: true, intent: "review" });
  const stored = await storedReply(db, asReview);
  const isReview = stored
    ? stored.intent === "review"
    : !scope.repositorySettings.replies || !(ofThread ?? (await isHeadReviewed(scope)));
  if (isReview) {
    await addReply(db, { ...asReview, isDone: true });
    return onRequest(scope, event, { verb: "review" });
  }
  const finding = ofThread ?? (await namedFinding(scope, body));
  return passToModel(scope, event, { body, finding, isAddressed: true, intent: null });
}

export async function onComment(scope: PullScope, event: CommentEvent): Promise<void> {
  const { install, repositorySettings } = scope;
  if (repositorySettings.mode === "off") return;
  const body = await bodyOf(scope, event);
  const finding =
    event.threadId === null ? undefined : await findingOfThread(install.db, scope, event.threadId);
  const handles = await mentionHandles(install);
  const { feedback, requests, wording } = readComment(body, handles, finding !== undefined);
  const isReply = wording === "plain" && finding !== undefined && repositorySettings.replies;
  if (feedback.length + requests.length === 0 && wording !== "addressed" && !isReply) return;
  if (!(await isTrusted(scope.client, scope.settings.access, event.author))) return;

  // First, so that a review asked for in the same comment knows what it taught.
  if (feedback.length > 0) await onFeedback(scope, event, feedback);
  for (const request of requests) {
    if (request.verb === "ask" && request.question !== "" && finding) {
      const question = { body: request.question, intent: "question" } as const;
      await passToModel(scope, event, { ...question, finding, isAddressed: true });
    } else await onRequest(scope, event, request);
  }
  if (wording === "addressed") await onOtherWording(scope, event, body, finding);
  if (isReply) await passToModel(scope, event, { body, finding, isAddressed: false, intent: null });
}
