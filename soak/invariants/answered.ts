import { z } from "zod";

import type { Evidence, Post, RunRow } from "../evidence.ts";

type PullEvidence = Evidence["pulls"][number];

const PullPayload = z.object({
  pull_request: z.object({ draft: z.boolean(), head: z.object({ sha: z.string() }) }),
});

/** The Worker tries this often to post a notice. After that only the dashboard shows the run. */
const NOTICE_ATTEMPTS = 3;

function hasPost(posts: readonly Post[], prefix: string): boolean {
  return posts.some(({ marker }) => marker.startsWith(prefix));
}

function isAnswer(run: RunRow, posts: readonly Post[]): boolean {
  if (run.cause === "request") return false;
  if (run.status === "posted") {
    return hasPost(posts, `${run.verb === "review" ? "review" : "description"}:${run.id}`);
  }
  // A staged run that a person rejected is skipped, and keeps its output.
  return run.status !== "skipped" || run.has_output === 1;
}

function unansweredMentions({ story, runs, posts }: PullEvidence, keys: string[]): string[] {
  return story.mentions
    .filter(({ commentId }) =>
      keys.some((key) => key.startsWith("seen:comment:") && key.endsWith(`:${commentId}`)),
    )
    .filter(
      ({ verb, at }) =>
        !runs.some(
          (run) => run.verb === verb && (run.finished_at ?? 0) >= at && isAnswer(run, posts),
        ),
    )
    .map(({ verb, commentId }) => `no run answered comment ${commentId}, which asked to ${verb}`);
}

function unansweredHead(
  { world }: Evidence,
  { story, runs }: PullEvidence,
  keys: string[],
): string[] {
  if (!story.isOpen) return [];
  const { headSha } = story.pull;
  const wasAsked = keys.some((key) => {
    const guid = /^seen:delivery:(.+)/.exec(key)?.[1];
    const pull = guid && PullPayload.parse(world.sandbox.github.read.payload(guid)).pull_request;
    return pull && !pull.draft && pull.head.sha === headSha;
  });
  const reviews = runs.filter(({ verb }) => verb === "review");
  // A run that could not even read the pull request names no head.
  const hasAnswer = reviews.some(
    ({ head_sha, status, finished_at }) =>
      head_sha === headSha ||
      (head_sha === null && status === "failed" && (finished_at ?? 0) >= story.changedAt),
  );
  return wasAsked && !hasAnswer ? [`no run answered the push of ${headSha}`] : [];
}

function missingNotices(evidence: Evidence, { story, runs, posts }: PullEvidence): string[] {
  const { world, start, githubRequests } = evidence;
  const comments = `/repos/${story.repo.name}/issues/${story.pull.number}/comments`;
  const failures = githubRequests.filter(
    ({ path, status }) => status >= 400 && (path === comments || path.startsWith("/app")),
  );
  const setbacks = failures.length + world.kills.length - start.kills;
  // A 403 says that the App may not post, so it is not tried again.
  if (setbacks >= NOTICE_ATTEMPTS || failures.some(({ status }) => status === 403)) return [];
  return runs
    .filter(({ cause, finished_at }) => cause !== "request" && (finished_at ?? 0) >= start.at)
    .filter(
      ({ id, status }) =>
        (status === "refused" && !hasPost(posts, "notice:refused:")) ||
        (status === "failed" && !hasPost(posts, `notice:failed:${id}`)),
    )
    .map(({ id, status }) => `run ${id} is ${status}, and no notice says so`);
}

export async function answered(evidence: Evidence): Promise<string[]> {
  const objects = await evidence.world.sandbox.worker.probe("pullObjects");
  return evidence.pulls.flatMap((pull) => {
    const keys = Object.keys(objects[`${pull.story.repo.id}/${pull.story.pull.number}`] ?? {});
    return [
      ...pull.runs
        .filter(({ status }) => status === "queued" || status === "running")
        .map(({ id, status }) => `run ${id} is still ${status}, and nothing will move it`),
      ...unansweredMentions(pull, keys),
      ...unansweredHead(evidence, pull, keys),
      ...missingNotices(evidence, pull),
    ].map((breach) => `${pull.name}: ${breach}.`);
  });
}
