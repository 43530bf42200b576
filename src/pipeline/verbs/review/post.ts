import type { PostPreview } from "../../../contract/api/staging.ts";
import { findingLabel } from "../../../contract/finding-content.ts";
import type { ReviewOutput } from "../../../contract/run-output.ts";
import { mayHide } from "../../../engine/may-hide.ts";
import type { Hiding } from "../../../engine/outcome.ts";
import { previewReview } from "../../../findings/publish/draft-review.ts";
import type { Receipt, ReviewPost } from "../../../findings/publish/posts.ts";
import { publishReview, reviewOptions } from "../../../findings/publish/publish-review.ts";
import { setThreadsResolved } from "../../../findings/publish/resolve-threads.ts";
import { audienceOf, publishTarget } from "../../../findings/publish/target.ts";
import { OUTDATED } from "../../../findings/reconcile.ts";
import { hiddenAs } from "../../../findings/round-changes.ts";
import { type Finding, findingsOfRun, updateFinding } from "../../../findings/store.ts";
import { about } from "../../../learning/decisions/decision.ts";
import type { Database, Statement } from "../../../platform/database.ts";
import { markBaselinePosted } from "../../../pulls/baseline.ts";
import { countPostAttempt } from "../../../pulls/runs/store.ts";
import type { LeasedScope, PullScope } from "../../../pulls/scope.ts";
import type { Posted, PostOptions, RunWith } from "../verb.ts";
import { composeReview } from "./compose.ts";

const NO_ROOM: Hiding = { by: "policy", reason: "It did not fit in one post.", ref: null };

function recordSaid(db: Database, finding: Finding, receipt: Receipt): Statement[] {
  const { id, title, body, suggestion, number } = finding;
  const comment = receipt.comments.find((each) => each.number === number);
  return [
    updateFinding(db, id, {
      title,
      body,
      suggestion,
      postedAt: finding.postedAt ?? Date.now(),
      commentId: comment?.commentId ?? finding.commentId,
      threadId: comment?.threadId ?? finding.threadId,
    }),
    updateFinding(db, id, { status: "open" }, "staged"),
  ];
}

/** One that may not be hidden stays open and unposted, and the check points to the dashboard. */
function recordNoRoom(db: Database, finding: Finding, { gate }: ReviewPost): Statement {
  const isHideable = mayHide(finding, { kind: "limit", blockOn: gate?.blockOn ?? [] });
  return updateFinding(
    db,
    finding.id,
    isHideable ? hiddenAs(NO_ROOM) : { status: "open" },
    "staged",
  );
}

export async function resolveFixed(scope: LeasedScope, runId: string): Promise<void> {
  const fixed = (await findingsOfRun(scope.install.db, runId)).flatMap(({ role, finding }) =>
    role === "fixed" && finding.status === "fixed" ? finding : [],
  );
  await setThreadsResolved(scope, fixed, true);
}

export async function postReview(
  scope: LeasedScope,
  run: RunWith<ReviewOutput>,
  options: PostOptions,
): Promise<Posted> {
  const { db } = scope.install;
  const { post, offered, current } = await composeReview(scope, run, options);
  const target = publishTarget(scope, await countPostAttempt(db, run.id));
  const receipt = await publishReview(target, post);

  // An attempt that seemed to fail may have posted a finding that has gone out of date since.
  const said = offered.filter(
    (finding) =>
      receipt.comments.some(({ number }) => number === finding.number) ||
      (current.includes(finding) && !receipt.leftOut.includes(finding.number)),
  );
  await setThreadsResolved(
    scope,
    said.filter(({ postedAt }) => postedAt !== null),
    false,
  );
  await resolveFixed(scope, run.id);

  const statements = offered.flatMap((finding) => {
    if (said.includes(finding)) return recordSaid(db, finding, receipt);
    if (current.includes(finding)) return recordNoRoom(db, finding, post);
    return updateFinding(db, finding.id, hiddenAs(OUTDATED), "staged");
  });
  statements.push(...markBaselinePosted(db, scope, run.id));
  const posted = { kind: "posted", key: run.id, runId: run.id, at: Date.now() } as const;
  const decisions = said.map((finding) => ({ ...about(finding), ...posted }));
  return { url: receipt.url, decisions, statements };
}

export async function previewPost(
  scope: PullScope,
  run: RunWith<ReviewOutput>,
  options: PostOptions,
): Promise<PostPreview> {
  const { post } = await composeReview(scope, run, options);
  const sanitising = await reviewOptions(audienceOf(scope), post);
  const preview = previewReview(post, scope.repositorySettings.publish, sanitising);
  return {
    body: preview.body,
    comments: preview.comments.map(({ number, body }) => ({ label: findingLabel(number), body })),
    leftOut: preview.leftOut.map(findingLabel),
  };
}
