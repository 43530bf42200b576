import { setTimeout as sleep } from "node:timers/promises";

import { markedReview, readReview } from "../../findings/publish/markers.ts";
import type { Receipt, ReviewPost } from "../../findings/publish/posts.ts";
import { publishReview } from "../../findings/publish/publish-review.ts";
import type { PublishTarget } from "../../findings/publish/target.ts";
import { pacedWrites } from "../../findings/publish/write-pace.ts";
import { hasStatus } from "../../github/fault.ts";
import { type PullTarget, updateReview } from "../../github/posts.ts";
import { getPull, isSameHead, type Pull } from "../../github/pulls.ts";
import { DEFAULT_SETTINGS } from "../../install/settings/defaults.ts";
import { Fault, messageOf } from "../../platform/fault.ts";
import { SECOND } from "../../platform/time.ts";
import { type History, readHistory } from "./history.ts";

export type Delivery =
  /** Its `url` is null if the round had only replies to post, or nothing at all. */
  | { kind: "posted"; receipt: Receipt }
  /** `withheld` is expected, as on a fork. After `failed`, the command fails. */
  | { kind: "withheld" | "failed"; reason: string };

const ATTEMPTS = 4;
const MAX_WAIT_SECONDS = 120;

const READ_ONLY =
  "The token may not write to this pull request, so the review was not posted. A workflow's token is read-only for a fork's pull request, and without `pull-requests: write`.";

/** No lease guards a pull request here, so it is looked at again just before the first write. */
async function objection(target: PullTarget, read: Pull, before: History): Promise<string | null> {
  const login = await target.client.botLogin();
  const [pull, now] = await Promise.all([
    getPull(target.client, target.number),
    readHistory(target, login),
  ]);
  if (now.runId !== before.runId) return "Another run posted a review while this one ran";
  if (now.byApp) return "An install's App posted a review while this one ran";
  return isSameHead(pull, read) ? null : "New commits arrived while it ran";
}

/** The state goes last, with the review or into the one before, so a failure loses no finding. */
async function publish(target: PublishTarget, post: ReviewPost, before: History): Promise<Receipt> {
  const receipt = await publishReview(target, post);
  const held = readReview(before.review?.body ?? "");
  if (receipt.url === null && before.review && held) {
    await target.beforeWrite();
    await updateReview(target, before.review, markedReview(held.text, held.runId, post.state));
  }
  return receipt;
}

async function patiently<Result>(work: () => Promise<Result>): Promise<Result> {
  for (let attempt = 1; ; attempt += 1) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Fault) || !error.retryable || attempt === ATTEMPTS) throw error;
      const seconds = error.retryAfterSeconds ?? 2 ** (attempt - 1);
      if (seconds > MAX_WAIT_SECONDS) throw error;
      await sleep(seconds * SECOND);
    }
  }
}

/** It throws nothing, so that a review which was paid for is always shown. */
export async function deliver(
  audience: PullTarget & { secrets: string[] },
  post: ReviewPost,
  { pull, history }: { pull: Pull; history: History },
): Promise<Delivery> {
  const beforeWrite = pacedWrites(DEFAULT_SETTINGS.pacer.write_seconds, () => Promise.resolve());
  // An earlier run may have stopped halfway, so markers are always looked for.
  const target: PublishTarget = { ...audience, style: "inline", isRetry: true, beforeWrite };
  try {
    const cause = await patiently(() => objection(target, pull, history));
    if (cause) return { kind: "withheld", reason: `${cause}, so this review was not posted.` };
    return { kind: "posted", receipt: await patiently(() => publish(target, post, history)) };
  } catch (error) {
    if (hasStatus(error, 403)) return { kind: "withheld", reason: READ_ONLY };
    return { kind: "failed", reason: `The review could not be posted. ${messageOf(error)}` };
  }
}
