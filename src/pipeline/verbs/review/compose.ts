import { FindingContent } from "../../../contract/finding-content.ts";
import type { ReviewOutput } from "../../../contract/run-output.ts";
import { gateModeOf } from "../../../findings/gate/refresh.ts";
import { headMovedNotice } from "../../../findings/publish/phrases.ts";
import type { PostedFinding, ReviewPost } from "../../../findings/publish/posts.ts";
import {
  type Finding,
  findingsOfPull,
  findingsOfRun,
  onOffer,
  type RunFinding,
} from "../../../findings/store.ts";
import { type Tracked, trackFindings } from "../../../findings/track.ts";
import { githubCode } from "../../../github/code-source.ts";
import { loadPolicy } from "../../../guidance/gather.ts";
import { advertisedHandle } from "../../../install/handles.ts";
import { type Head, type PullScope, readHead } from "../../../pulls/scope.ts";
import type { PostOptions, RunWith } from "../verb.ts";

interface Composed {
  post: ReviewPost;
  /** All that the run was to post, as it lies at the head. */
  offered: Tracked[];
  /** Those whose code has not changed since the run. */
  current: Tracked[];
}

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

export function fixedIn(ofRun: readonly RunFinding[]): ReviewPost["fixed"] {
  return ofRun
    .filter(({ role, finding }) => role === "fixed" && finding.status === "fixed")
    .map(({ finding: { number, title, threadId }, note }) => ({
      number,
      title,
      commentId: threadId,
      reason: note ?? "",
    }));
}

function toPost(finding: Finding, stored: readonly Finding[]): PostedFinding {
  const { title, body } = stored.find(({ id }) => id === finding.id) ?? finding;
  const isRewritten = title !== finding.title || body !== finding.body;
  return {
    ...FindingContent.parse(finding),
    number: finding.number,
    reopened: finding.postedAt !== null,
    replyTo: finding.threadId ?? finding.replyTo,
    ...(isRewritten && { modelText: `${title}\n${body}` }),
  };
}

async function gateOf(scope: PullScope, { pull }: Head): Promise<ReviewPost["gate"]> {
  const mode = gateModeOf(scope.repositorySettings);
  if (mode === null || scope.settings.access.gate_exempt.includes(pull.author.id)) return null;
  const { blockOn } = await loadPolicy(scope.install, { ...scope, baseRef: pull.baseRef });
  return { mode, blockOn };
}

/** What a run's review says of the pull request as it is now. Nothing is written. */
export async function composeReview(
  scope: PullScope,
  run: RunWith<ReviewOutput>,
  { head: known, chosen }: PostOptions,
): Promise<Composed> {
  const { install, client, number } = scope;
  const { output } = run;
  const head = known ?? (await readHead(scope));
  const [ofRun, ofPull] = await Promise.all([
    findingsOfRun(install.db, run.id),
    findingsOfPull(install.db, scope),
  ]);
  const offered = await trackToHead(scope, chosen?.findings ?? onOffer(ofRun), head);
  const hasMoved = head.pull.headSha !== run.headSha;
  const current = offered.filter(({ stands }) => stands || !hasMoved);
  const stillOpen = ofPull.filter(({ status, postedAt }) => status === "open" && postedAt !== null);

  const post: ReviewPost = {
    ...output,
    runId: run.id,
    round: run.round ?? 1,
    headSha: head.pull.headSha,
    reviewedSince: run.reviewedSince,
    answersPerson: run.askedBy !== null,
    files: head.files,
    findings: current.map((finding) => toPost(finding, ofPull)),
    fixed: fixedIn(ofRun),
    stillOpen,
    gate: current.length + stillOpen.length > 0 ? await gateOf(scope, head) : null,
    pull: { url: `${client.webUrl}/pull/${number}`, handle: await advertisedHandle(install) },
    hidden: hiddenCounts(ofRun, offered.length - current.length),
    banners: hasMoved ? [headMovedNotice(run.headSha), ...output.banners] : output.banners,
    // A run stored by an earlier version has its warnings for admins among its footnotes.
    footnotes: output.footnotes.filter((note) => !run.given?.warnings.includes(note)),
    postedBy: chosen?.by ?? null,
  };
  return { post, offered, current };
}
