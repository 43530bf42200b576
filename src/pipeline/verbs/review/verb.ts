import type { ReviewOutput } from "../../../contract/run-output.ts";
import { reviewChange } from "../../../engine/engine.ts";
import type { Review } from "../../../engine/outcome.ts";
import { findIssueComment } from "../../../findings/publish/issue-comment.ts";
import { reviewMarker } from "../../../findings/publish/markers.ts";
import { findSubmitted } from "../../../findings/publish/pull-reviews.ts";
import { listOwnReviews } from "../../../github/posts.ts";
import { digestPatches, incrementSince, isEmpty } from "../../../platform/diff/increment.ts";
import { latestBaseline } from "../../../pulls/baseline.ts";
import { type Head, isSameHead, readHead, readPull } from "../../../pulls/scope.ts";
import { objectionTo } from "../../eligibility.ts";
import type { Plan, RunJob } from "../../job.ts";
import type { VerbDefinition } from "../verb.ts";
import { reviewBackground } from "./background.ts";
import { postReview, previewPost } from "./post.ts";
import { storeReview } from "./store.ts";

async function currentHead(job: RunJob, plan: Plan): Promise<Head> {
  const pull = await readPull(job);
  const { files } = plan.input.change;
  return isSameHead(pull, plan.pull) ? { pull, files } : readHead(job, pull);
}

/** New content arrived and its own round is coming, so one review of both serves better. */
async function isOvertaken(job: RunJob, plan: Plan, { pull, files }: Head): Promise<boolean> {
  const reviewed = plan.input.change.files;
  if (files === reviewed || job.ask.wasOvertaken || job.ask.cause === "request") return false;
  if (isEmpty(incrementSince(digestPatches(reviewed), files))) return false;
  return (await objectionTo(job, "push", pull)) === null;
}

export const review: VerbDefinition<Review, ReviewOutput> = {
  noun: "review",
  guidance: "review",
  background: reviewBackground,
  models: ({ reviewer, judge }) => [reviewer, judge],
  post: postReview,
  preview: previewPost,

  async baseline(job, pull, isStaged) {
    const latest = await latestBaseline(job.install.db, job, { orStaged: isStaged });
    return latest?.baseRef === pull.baseRef ? latest : undefined;
  },

  async run({ input }, ports) {
    const result = await reviewChange(input, ports);
    return result.kind === "failed" ? result : { kind: "done", result };
  },

  async store(job, plan, result, code) {
    const head = await currentHead(job, plan);
    if (!(await isOvertaken(job, plan, head))) {
      return { ...(await storeReview(job, plan, result, code)), head };
    }
    return {
      kind: "stop",
      ending: { status: "skipped", reason: "New commits arrived while it ran." },
      again: { ...job.ask, runId: crypto.randomUUID(), during: null, wasOvertaken: true },
    };
  },

  async isPosted(target, runId) {
    const marker = reviewMarker(runId);
    const post =
      target.style === "inline"
        ? findSubmitted(await listOwnReviews(target), marker)
        : await findIssueComment(target, marker);
    return post !== undefined;
  },
};
