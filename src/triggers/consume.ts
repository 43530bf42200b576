import { markGateWaiting, refreshGate } from "../findings/gate/refresh.ts";
import { gateCheckOf } from "../findings/gate/store.ts";
import { accountOf } from "../github/user.ts";
import type { Install } from "../install/install.ts";
import { currentRepository, syncInstallation } from "../install/repositories/sync.ts";
import { loadSettings } from "../install/settings/store.ts";
import { requestOutcomes } from "../learning/outcomes/request.ts";
import { reopenUnreviewedFixes } from "../learning/verdicts/claimed-fixes.ts";
import { recordLandedThreads } from "../pipeline/landed-posts.ts";
import { retryLatestReview } from "../pipeline/retry-run.ts";
import { newAsk } from "../pulls/ask.ts";
import { LeaseBusy, submitAsk, whileBusy } from "../pulls/lease.ts";
import { headsReviewed } from "../pulls/runs/store.ts";
import { openPullScope, type PullScope, readPull } from "../pulls/scope.ts";
import { onComment } from "./on-comment.ts";
import { onMergeGroup } from "./on-merge-group.ts";
import { onAdvisory, onThread } from "./on-outcome.ts";
import type { EventMessage, PullEvent } from "./webhook/event.ts";

/** A check that this database never made, as after a restore: only a review can say if it stands. */
async function isUnknownHead(scope: PullScope, headSha: string): Promise<boolean> {
  const { db } = scope.install;
  if (await gateCheckOf(db, { ...scope, headSha })) return false;
  return !(await headsReviewed(db, scope)).includes(headSha);
}

async function onPullEvent(
  scope: PullScope,
  { action, sender }: PullEvent,
  key: string,
): Promise<void> {
  const { install, settings, repositoryId, number } = scope;
  if (action === "closed" || action === "merged") {
    await readPull(scope);
    if (action === "merged") await requestOutcomes(scope);
    return;
  }
  if (action === "recheck") {
    const { state, headSha } = await readPull(scope);
    const by = sender ? { ...accountOf(sender), isAgent: sender.isBot } : null;
    // The retried run brings the check up to date when it ends.
    if (state === "open" && (await retryLatestReview(scope, by))) return;
    if (!(await isUnknownHead(scope, headSha))) return refreshGate(scope);
  }
  const cause = action === "recheck" ? "opened" : action;
  if (action === "push") await reopenUnreviewedFixes(scope);
  // Drafts and strangers' pull requests go on too: that is judged when the run is claimed.
  const ask = newAsk({ verb: "review", cause });
  const pull = { repositoryId, number };
  // Cron leaves a busy pull request alone. Between these two steps it would fail the check as unreviewed.
  const runId = await whileBusy(install.env, pull, async () => {
    // The run rules on the gate anyway, so trouble here must not cost the review.
    await markGateWaiting(scope).catch((error: unknown) => scope.log.error("gate.setback", error));
    return submitAsk(install.env, settings, { pull, key, ask });
  });
  if (runId) scope.log.info("run.asked", { run: runId, cause });
}

/** False if the event's thread may be in a review that is not recorded yet. It is then sent again. */
async function awaitThreads(scope: PullScope, message: EventMessage): Promise<boolean> {
  try {
    await recordLandedThreads(scope);
    return true;
  } catch (error) {
    if (!(error instanceof LeaseBusy)) throw error;
    // Waiting for a review is no failure, so it uses up none of the message's attempts.
    const delaySeconds = Math.ceil(scope.settings.jobs.retry_seconds);
    await scope.install.env.EVENTS.send(message, { delaySeconds });
    return false;
  }
}

export async function consumeEvent(base: Install, message: EventMessage): Promise<void> {
  const { delivery, event } = message;
  const install = { ...base, log: base.log.with({ delivery }) };
  if (event.kind === "installation") return syncInstallation(install, event.installationId);

  const repository = await currentRepository(install, event.repository);
  if (!repository) return;
  if (event.kind === "advisory") return onAdvisory(install, repository, event);
  const settings = await loadSettings(install.db, install.variables);
  if (event.kind === "merge_group")
    return onMergeGroup(install, settings, repository, event.headSha);

  const scope = await openPullScope(install, settings, repository, event.number);
  const isInThread = event.kind !== "pull" && event.threadId !== null;
  if (isInThread && !(await awaitThreads(scope, message))) return;
  switch (event.kind) {
    case "pull":
      return onPullEvent(scope, event, `delivery:${delivery}`);
    case "comment":
      return onComment(scope, event);
    case "thread":
      return onThread(scope, event, message);
  }
}
