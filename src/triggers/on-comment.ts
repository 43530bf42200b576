import type { Verb } from "../contract/vocabulary.ts";
import { react, readCommentBody } from "../github/comments.ts";
import { hasStatus } from "../github/fault.ts";
import { accountOf } from "../github/user.ts";
import { isTrusted } from "../install/access/trust.ts";
import { mentionHandles } from "../install/handles.ts";
import { mayTeach } from "../platform/text/comment-lines.ts";
import { mentionsHandle } from "../platform/text/mention.ts";
import { newAsk } from "../pulls/ask.ts";
import { submitAsk } from "../pulls/lease.ts";
import type { PullScope } from "../pulls/scope.ts";
import { askedVerb } from "./comments/mention.ts";
import { onTeaching } from "./on-teaching.ts";
import type { CommentEvent } from "./webhook/event.ts";

async function bodyOf({ client }: PullScope, event: CommentEvent): Promise<string> {
  try {
    return event.body ?? (await readCommentBody(client, event.comment));
  } catch (error) {
    if (hasStatus(error, 404)) return "";
    throw error;
  }
}

async function onMention(scope: PullScope, event: CommentEvent, verb: Verb): Promise<void> {
  const { install, settings, repositoryId, number } = scope;
  const { comment } = event;
  const by = { ...accountOf(event.author), isAgent: false };
  const runId = await submitAsk(install.env, settings, {
    pull: { repositoryId, number },
    key: `comment:${comment.place}:${comment.id}`,
    ask: newAsk({ verb, cause: "mention", by }),
  });
  if (runId === null) return;
  scope.log.info("run.asked", { run: runId, verb });
  // A description is one request to GitHub and no more, so it gets no reaction.
  if (verb !== "review" || install.variables.DRY_RUN) return;
  await react(scope.client, comment, "eyes").catch((error: unknown) => {
    scope.log.error("reaction.failed", error);
  });
}

export async function onComment(scope: PullScope, event: CommentEvent): Promise<void> {
  if (scope.repositorySettings.mode === "off") return;
  const body = await bodyOf(scope, event);
  const handles = await mentionHandles(scope.install);
  if (!mentionsHandle(body, handles) && !mayTeach(body)) return;
  if (!(await isTrusted(scope.client, scope.settings.access, event.author))) return;

  // First, so that a review asked for in the same comment knows what it taught.
  if (mayTeach(body)) await onTeaching(scope, event, body);
  const verb = askedVerb(body, handles);
  if (verb) await onMention(scope, event, verb);
}
