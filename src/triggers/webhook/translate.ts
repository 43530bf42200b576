import { z } from "zod";

import type { RepositoryFacts } from "../../github/installations.ts";
import { PayloadUser } from "../../github/user.ts";
import { mayHoldCommand } from "../../platform/text/comment-lines.ts";
import { shorten } from "../../platform/text/lines.ts";
import type { CommentEvent, PullEvent, WebhookEvent } from "./event.ts";

// At six bytes a character, the worst that JSON does, this still fits a 128 KB queue message.
const MAX_QUEUED_BODY = 20_000;

/** Just enough to tell whether a delivery is of use, so that one that is not is never refused. */
const Glance = z.object({
  action: z.string().default(""),
  changes: z.object({ base: z.unknown().optional() }).nullish(),
  issue: z.object({ pull_request: z.unknown().optional() }).nullish(),
  comment: z
    .object({ body: z.string().nullish(), in_reply_to_id: z.unknown().optional() })
    .nullish(),
});
const Installed = z.object({ installation: z.object({ id: z.number() }) });
const InRepository = Installed.extend({
  repository: z.object({ id: z.number(), full_name: z.string(), private: z.boolean() }),
});
const Comment = z.object({
  id: z.number(),
  body: z.string(),
  user: PayloadUser,
  created_at: z.string(),
  in_reply_to_id: z.number().nullish(),
});
const OnPull = InRepository.extend({
  pull_request: z.object({ number: z.number(), merged: z.boolean().nullish() }),
});
const ReviewCommentPayload = OnPull.extend({ comment: Comment });
const IssueCommentPayload = InRepository.extend({
  issue: z.object({ number: z.number() }),
  comment: Comment,
});
const ThreadPayload = OnPull.extend({
  thread: z.object({ comments: z.array(Comment.pick({ id: true, in_reply_to_id: true })) }),
  sender: PayloadUser,
});
const CheckRunPayload = InRepository.extend({
  check_run: z.object({ external_id: z.string() }),
  sender: PayloadUser.optional(),
});
const MergeGroupPayload = InRepository.extend({ merge_group: z.object({ head_sha: z.string() }) });
const AdvisoryPayload = InRepository.extend({
  repository_advisory: z.object({
    ghsa_id: z.string(),
    summary: z.string(),
    severity: z.string().nullable(),
  }),
});

function factsOf({ repository, installation }: z.infer<typeof InRepository>): RepositoryFacts {
  const { id, full_name: name, private: isPrivate } = repository;
  return { id, name, isPrivate, installationId: installation.id };
}

function pullAction(action: string, payload: z.infer<typeof OnPull>): PullEvent["action"] {
  if (["opened", "reopened", "ready_for_review"].includes(action)) return "opened";
  if (action === "synchronize") return "push";
  if (action === "edited") return "retarget";
  return payload.pull_request.merged ? "merged" : "closed";
}

function fromPull(raw: unknown, action: string): WebhookEvent {
  const payload = OnPull.parse(raw);
  return {
    kind: "pull",
    repository: factsOf(payload),
    number: payload.pull_request.number,
    action: pullAction(action, payload),
  };
}

function commentEvent(
  payload: z.infer<typeof InRepository> & { comment: z.infer<typeof Comment> },
  number: number,
  place: CommentEvent["comment"]["place"],
): CommentEvent | null {
  const { id, body, user, created_at, in_reply_to_id } = payload.comment;
  if (user.isBot) return null;
  return {
    kind: "comment",
    repository: factsOf(payload),
    number,
    comment: { id, place },
    threadId: in_reply_to_id ?? null,
    author: user,
    body: body.length <= MAX_QUEUED_BODY ? body : null,
    createdAt: Date.parse(created_at),
  };
}

function fromIssueComment(raw: unknown): WebhookEvent | null {
  const payload = IssueCommentPayload.parse(raw);
  return commentEvent(payload, payload.issue.number, "issues");
}

function fromReviewComment(raw: unknown): WebhookEvent | null {
  const payload = ReviewCommentPayload.parse(raw);
  return commentEvent(payload, payload.pull_request.number, "pulls");
}

function fromThread(raw: unknown, action: string): WebhookEvent | null {
  const payload = ThreadPayload.parse(raw);
  const [first] = payload.thread.comments;
  if (!first || payload.sender.isBot) return null;
  return {
    kind: "thread",
    repository: factsOf(payload),
    number: payload.pull_request.number,
    threadId: first.in_reply_to_id ?? first.id,
    resolved: action === "resolved",
    sender: payload.sender,
  };
}

function fromCheckRun(raw: unknown): WebhookEvent | null {
  const payload = CheckRunPayload.parse(raw);
  const number = Number(payload.check_run.external_id);
  if (!Number.isInteger(number) || number < 1) return null;
  return {
    kind: "pull",
    repository: factsOf(payload),
    number,
    action: "recheck",
    sender: payload.sender,
  };
}

function fromMergeGroup(raw: unknown): WebhookEvent {
  const payload = MergeGroupPayload.parse(raw);
  const headSha = payload.merge_group.head_sha;
  return { kind: "merge_group", repository: factsOf(payload), headSha };
}

function fromAdvisory(raw: unknown): WebhookEvent {
  const payload = AdvisoryPayload.parse(raw);
  const { ghsa_id, summary, severity } = payload.repository_advisory;
  return {
    kind: "advisory",
    repository: factsOf(payload),
    advisoryId: ghsa_id,
    summary: shorten(summary, 1024),
    severity,
  };
}

function fromInstallation(raw: unknown): WebhookEvent {
  return { kind: "installation", installationId: Installed.parse(raw).installation.id };
}

type Translator = [actions: string[], read: (raw: unknown, action: string) => WebhookEvent | null];

const TRANSLATORS = new Map<string, Translator>([
  [
    "pull_request",
    [["opened", "reopened", "ready_for_review", "synchronize", "edited", "closed"], fromPull],
  ],
  ["issue_comment", [["created"], fromIssueComment]],
  ["pull_request_review_comment", [["created"], fromReviewComment]],
  ["pull_request_review_thread", [["resolved", "unresolved"], fromThread]],
  ["check_run", [["rerequested"], fromCheckRun]],
  ["merge_group", [["checks_requested"], fromMergeGroup]],
  ["repository_advisory", [["published"], fromAdvisory]],
  ["installation", [["created", "deleted", "suspend", "unsuspend"], fromInstallation]],
  ["installation_repositories", [["added", "removed"], fromInstallation]],
  ["installation_target", [["renamed"], fromInstallation]],
  [
    "repository",
    [["renamed", "transferred", "deleted", "privatized", "publicized"], fromInstallation],
  ],
]);

function isOfUse({ action, changes, issue, comment }: z.infer<typeof Glance>): boolean {
  if (action === "edited") return Boolean(changes?.base);
  if (issue && !issue.pull_request) return false;
  return !comment || Boolean(comment.in_reply_to_id) || mayHoldCommand(comment.body ?? "");
}

/** Null for a delivery that we have no use for. Throws on one that is not GitHub's shape. */
export function translate(eventName: string, body: string): WebhookEvent | null {
  const translator = TRANSLATORS.get(eventName);
  if (!translator) return null;
  const [actions, read] = translator;
  const raw: unknown = JSON.parse(body);
  const glance = Glance.parse(raw);
  return actions.includes(glance.action) && isOfUse(glance) ? read(raw, glance.action) : null;
}
