import { FindingContent } from "../../../contract/finding-content.ts";
import type { ReviewOutput } from "../../../contract/run-output.ts";
import type { Hiding } from "../../../engine/outcome.ts";
import type { Receipt, ReviewPost } from "../../../findings/publish/posts.ts";
import { publishReview } from "../../../findings/publish/publish-review.ts";
import { publishTarget } from "../../../findings/publish/target.ts";
import { OUTDATED } from "../../../findings/reconcile.ts";
import { hiddenAs } from "../../../findings/record-round.ts";
import {
  type Finding,
  findingsOfPull,
  findingsOfRun,
  onOffer,
  type RunFinding,
  updateFinding,
} from "../../../findings/store.ts";
import { type Tracked, trackFindings } from "../../../findings/track.ts";
import { githubCode } from "../../../github/code-source.ts";
import { about, type NewDecision } from "../../../learning/decisions/decision.ts";
import type { Statement } from "../../../platform/database.ts";
import { markBaselinePosted } from "../../../pulls/baseline.ts";
import { countPostAttempt } from "../../../pulls/runs/store.ts";
import { type Head, type LeasedScope, type PullScope, readHead } from "../../../pulls/scope.ts";
import type { Posted, PostOptions, RunWith } from "../verb.ts";

const NO_ROOM: Hiding = { by: "policy", reason: "It did not fit in one post.", ref: null };

export function trackToHead(
  scope: PullScope,
  findings: readonly Finding[],
  { pull, files }: Head,
): Promise<Tracked[]> {
  return trackFindings(findings, files, githubCode(scope.client, pull.headSha));
}

function hiddenCounts(ofRun: readonly RunFinding[], outdated: number): ReviewPost["hidden"] {
  const counts: ReviewPost["hidden"] = outdated > 0 ? { outdated } : {};
  for (const { hiddenBy, finding } of ofRun) {
    if (hiddenBy && finding.status !== "staged") counts[hiddenBy] = (counts[hiddenBy] ?? 0) + 1;
  }
  return counts;
}

function recordSaid(scope: PullScope, finding: Finding, receipt: Receipt): Statement[] {
  const { id, body, suggestion, number } = finding;
  const comment = receipt.comments.find((each) => each.number === number);
  return [
    updateFinding(scope.install.db, id, {
      body,
      suggestion,
      postedAt: finding.postedAt ?? Date.now(),
      commentId: comment?.commentId ?? finding.commentId,
      threadId: comment?.threadId ?? finding.threadId,
    }),
    updateFinding(scope.install.db, id, { status: "open" }, "staged"),
  ];
}

export async function postReview(
  scope: LeasedScope,
  run: RunWith<ReviewOutput>,
  options: PostOptions,
): Promise<Posted> {
  const { db } = scope.install;
  const head = options.head ?? (await readHead(scope));
  const [ofRun, ofPull] = await Promise.all([findingsOfRun(db, run.id), findingsOfPull(db, scope)]);
  const offered = await trackToHead(scope, options.chosen?.findings ?? onOffer(ofRun), head);
  const hasMoved = head.pull.headSha !== run.headSha;
  const current = offered.filter(({ stands }) => stands || !hasMoved);
  const movedBanner = `This review read \`${run.headSha.slice(0, 7)}\`. The head has moved since, so findings whose code changed are left out.`;

  const target = publishTarget(scope, await countPostAttempt(db, run.id));
  const receipt = await publishReview(target, {
    ...run.output,
    runId: run.id,
    round: run.round ?? 1,
    headSha: head.pull.headSha,
    reviewedSince: run.reviewedSince,
    answersPerson: run.askedBy !== null,
    files: head.files,
    findings: current.map((finding) => ({
      ...FindingContent.parse(finding),
      number: finding.number,
      reopened: finding.postedAt !== null,
      replyTo: finding.threadId ?? finding.replyTo,
    })),
    fixed: ofRun
      .filter(({ role, finding }) => role === "fixed" && finding.status === "fixed")
      .map(({ finding: { number, title, threadId }, note }) => ({
        number,
        title,
        commentId: threadId,
        reason: note ?? "",
      })),
    stillOpen: ofPull
      .filter(({ status, postedAt }) => status === "open" && postedAt !== null)
      .map(({ number }) => number),
    hidden: hiddenCounts(ofRun, offered.length - current.length),
    banners: hasMoved ? [movedBanner, ...run.output.banners] : run.output.banners,
    postedBy: options.chosen?.by ?? null,
  });

  // An attempt that seemed to fail may have posted a finding that has gone out of date since.
  const said = offered.filter(
    (finding) =>
      receipt.comments.some(({ number }) => number === finding.number) ||
      (current.includes(finding) && !receipt.leftOut.includes(finding.number)),
  );
  const statements = offered.flatMap((finding) => {
    if (said.includes(finding)) return recordSaid(scope, finding, receipt);
    const hiding = current.includes(finding) ? NO_ROOM : OUTDATED;
    return updateFinding(db, finding.id, hiddenAs(hiding), "staged");
  });
  statements.push(...markBaselinePosted(db, scope, run.id));
  const post = { kind: "posted", key: run.id, runId: run.id, at: Date.now() } as const;
  const decisions = said.map((finding) => ({ ...about(finding), ...post }));
  return { url: receipt.url, decisions, statements };
}
