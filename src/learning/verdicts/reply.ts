import { noticeMarker } from "../../findings/publish/markers.ts";
import { publishNotice } from "../../findings/publish/publish-notice.ts";
import { sanitise } from "../../findings/publish/sanitise.ts";
import {
  type PublishTarget,
  publishTarget,
  sanitiseOptions,
} from "../../findings/publish/target.ts";
import { replyOnce } from "../../findings/publish/thread-comments.ts";
import { listOwnThreadComments } from "../../github/posts.ts";
import type { Install } from "../../install/install.ts";
import { Fault } from "../../platform/fault.ts";
import { withLease } from "../../pulls/lease.ts";
import type { PullKey } from "../../pulls/run-message.ts";
import { openInstalledPull, type PullScope } from "../../pulls/scope.ts";

interface Reply {
  /** Null for the pull request's conversation. */
  threadId: number | null;
  /** Each key is said once on a pull request. */
  key: string;
  text: string;
}

export interface ReplyMessage extends PullKey, Reply {
  kind: "reply";
}

/** Queued, because a post needs the lease and a review may hold that for minutes. */
export async function requestReply(scope: PullScope, reply: Reply): Promise<void> {
  const { install, repositoryId, number } = scope;
  if (install.variables.DRY_RUN) return;
  const message: ReplyMessage = { kind: "reply", repositoryId, number, ...reply };
  await install.env.LEARNING.send(message);
}

async function publishReply(target: PublishTarget, { threadId, key, text }: Reply): Promise<void> {
  if (threadId !== null) {
    const body = sanitise(text, await sanitiseOptions(target, text));
    const reply = { threadId, body, marker: noticeMarker(key) };
    if (await replyOnce(target, reply, await listOwnThreadComments(target))) return;
  }
  await publishNotice(target, { key, text });
}

export async function sendReply(install: Install, message: ReplyMessage): Promise<void> {
  const scope = await openInstalledPull(install, message);
  if (!scope || install.variables.DRY_RUN) return;
  const { env } = install;
  try {
    await withLease(env, scope.settings, scope, (assertLease) =>
      publishReply(publishTarget({ ...scope, assertLease }, true), message),
    );
  } catch (error) {
    if (!(error instanceof Fault && error.code === "conflict")) throw error;
    // Waiting for a review is no failure, so it uses up none of the message's attempts.
    await env.LEARNING.send(message, {
      delaySeconds: Math.ceil(scope.settings.jobs.retry_seconds),
    });
  }
}
