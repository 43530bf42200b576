import { type Evidence, isGivenUp, type Post, type RunRow } from "../evidence.ts";

type PullEvidence = Evidence["pulls"][number];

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

function unansweredMentions(evidence: Evidence, { story, runs, posts }: PullEvidence): string[] {
  return story.mentions
    .filter(({ commentId }) => !isGivenUp(evidence, commentId))
    .filter(
      ({ verb, at }) =>
        !runs.some(
          (run) => run.verb === verb && (run.finished_at ?? 0) >= at && isAnswer(run, posts),
        ),
    )
    .map(({ verb, commentId }) => `no run answered comment ${commentId}, which asked to ${verb}`);
}

function unansweredHead({ story, runs }: PullEvidence): string[] {
  if (!story.isOpen || story.isDraft) return [];
  const { headSha } = story.pull;
  const check = story.pull.checks().at(-1);
  if (check?.status !== "completed") return [`${headSha} has no finished check`];
  // Cron leaves alone a head that has a check, which then says that it is not reviewed.
  if (story.untoldHeads.has(headSha)) return [];
  // A run that could not even read the pull request names no head.
  const hasAnswer = runs.some(
    ({ verb, head_sha, status, finished_at }) =>
      verb === "review" &&
      (head_sha === headSha ||
        (head_sha === null && status === "failed" && (finished_at ?? 0) >= story.changedAt)),
  );
  return hasAnswer ? [] : [`no run answered the push of ${headSha}`];
}

function missingNotices(evidence: Evidence, { story, runs, posts }: PullEvidence): string[] {
  const { start, githubRequests } = evidence;
  const comments = `/repos/${story.repo.name}/issues/${story.pull.number}/comments`;
  // A 403 says that the App may not post, so it is not tried again.
  const wasForbidden = githubRequests.some(
    ({ path, status }) => status === 403 && (path === comments || path.startsWith("/app")),
  );
  if (wasForbidden) return [];
  return runs
    .filter(({ cause, finished_at }) => cause !== "request" && (finished_at ?? 0) >= start.at)
    .filter(
      ({ id, status }) =>
        (status === "refused" && !hasPost(posts, "notice:refused:")) ||
        (status === "failed" && !hasPost(posts, `notice:failed:${id}`)),
    )
    .map(({ id, status }) => `run ${id} is ${status}, and no notice says so`);
}

/** A failing GitHub is a 502 or a 429. A 500 is the Worker's own fault. */
function brokenPages({ world, start }: Evidence): string[] {
  return world.reloads
    .filter(({ at, status }) => at >= start.at && (status === null || status === 500))
    .map(({ path, status }) => `After a cancelled request, ${path} got ${status ?? "no answer"}.`);
}

export function answered(evidence: Evidence): string[] {
  const ofPulls = evidence.pulls.flatMap((pull) =>
    [
      ...pull.runs
        .filter(({ status }) => status === "queued" || status === "running")
        .map(({ id, status }) => `run ${id} is still ${status}, and nothing will move it`),
      ...unansweredMentions(evidence, pull),
      ...unansweredHead(pull),
      ...missingNotices(evidence, pull),
    ].map((breach) => `${pull.name}: ${breach}.`),
  );
  return [...ofPulls, ...brokenPages(evidence)];
}
