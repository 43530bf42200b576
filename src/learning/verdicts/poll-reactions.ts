import { findingNumberIn } from "../../findings/publish/markers.ts";
import { findingsOfPull } from "../../findings/store.ts";
import { type Allowance, listOwnComments, listThumbs } from "../../github/reactions.ts";
import type { Install } from "../../install/install.ts";
import { commit } from "../../platform/database.ts";
import { Fault } from "../../platform/fault.ts";
import { openInstalledPull, type PullScope } from "../../pulls/scope.ts";
import { markPolled, pullsToPoll, seenReactions } from "./reactions.ts";
import { openPoll, takeThumbs } from "./thumbs.ts";

/** Six ticks an hour then take under a fifth of GitHub's 5,000 requests. */
const REQUESTS_PER_TICK = 150;
const REQUESTS_PER_PULL = 50;

/**
 * Turns the 👍 and 👎 on one pull request's findings into verdicts, and takes back those that were
 * removed. Returns the number of requests that it made.
 */
export async function pollPull(scope: PullScope): Promise<number> {
  const { client, install } = scope;
  const findings = await findingsOfPull(install.db, scope);
  if (scope.repositorySettings.mode === "off") return 0;
  if (findings.every(({ commentId }) => commentId === null)) return 0;

  const allowance: Allowance = { requests: REQUESTS_PER_PULL };
  const poll = openPoll(scope, allowance);
  const seen = Map.groupBy(await seenReactions(install.db, scope), ({ commentId }) => commentId);
  const comments = (await listOwnComments(client, scope.number, allowance))
    .map((comment) => ({ ...comment, known: seen.get(comment.id) ?? [] }))
    .map((comment) => ({ ...comment, hasChanged: comment.thumbs !== comment.known.length }))
    // An unchanged count can hide a swap, so those comments are read too, but last.
    .filter(({ thumbs, hasChanged }) => thumbs > 0 || hasChanged)
    .sort((a, b) => Number(b.hasChanged) - Number(a.hasChanged) || a.thumbs - b.thumbs);

  for (const { id: commentId, body, thumbs: count, known } of comments) {
    const finding = findings.find(({ number }) => number === findingNumberIn(body));
    if (!finding) continue;
    const thumbs = count === 0 ? [] : await listThumbs(client, commentId, allowance);
    if (thumbs) await takeThumbs(poll, { finding, commentId, thumbs, known });
  }
  return REQUESTS_PER_PULL - allowance.requests;
}

/** For a job that would like the latest verdicts, and can go on without them. */
export async function tryPollPull(scope: PullScope): Promise<void> {
  await pollPull(scope).catch((error: unknown) => scope.log.error("reactions.failed", error));
}

/** GitHub sends no event for a reaction, so cron visits recent pull requests in turn. */
export async function pollReactions(install: Install, now: number): Promise<void> {
  let spent = 0;
  for (const pull of await pullsToPoll(install.db, now, REQUESTS_PER_TICK)) {
    if (spent + REQUESTS_PER_PULL > REQUESTS_PER_TICK) return;
    // First, so that one that keeps failing still goes to the back of the line.
    await commit(install.db, [markPolled(install.db, pull)]);
    try {
      const scope = await openInstalledPull(install, pull);
      if (scope) spent += await pollPull(scope);
    } catch (error) {
      if (error instanceof Fault && error.code === "rate_limited") throw error;
      spent += 1;
      install.log.error("reactions.failed", error, { pull: pull.number });
    }
  }
}
