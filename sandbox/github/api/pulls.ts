import { z } from "zod";

import { addReview, checkBody } from "../conversation.ts";
import { diffCommits } from "../git/diff.ts";
import { commitsBetween } from "../git/objects.ts";
import type { Pull, Review } from "../records.ts";
import { found, Refusal, refuseUnless } from "../refusal.ts";
import { reviewCommentShape, reviewShape } from "../shapes/comments.ts";
import { commitShape, fileShape } from "../shapes/commits.ts";
import { pullShape, simplePullShape } from "../shapes/pulls.ts";
import { loginOf, NOT_ACCESSIBLE } from "./access.ts";
import {
  needing,
  paged,
  parseRequest,
  pullOf,
  sortedBy,
  type Answer,
  type RepoCall,
  type RepoRoute,
} from "./call.ts";
import { anchorFields, toAnchor } from "./comments.ts";
import { findCommit, wholeDiff } from "./commits.ts";

const LIMITS = { files: 3000, commits: 250 };
const LINE_FIELDS = [
  "line",
  "side",
  "start_line",
  "start_side",
  "original_line",
  "original_start_line",
  "subject_type",
];

const reviewRequest = z.strictObject({
  commit_id: z.string().optional(),
  body: z.string().default(""),
  event: z.enum(["COMMENT", "APPROVE", "REQUEST_CHANGES"]).optional(),
  // Strict, because `subject_type` and `position` do not work here.
  comments: z.array(z.strictObject({ ...anchorFields, line: z.int() })).default([]),
});

function listPulls(call: RepoCall): Answer {
  const { hub, repo, query } = call;
  const {
    state = "open",
    sort = "created",
    direction = sort === "created" ? "desc" : "asc",
  } = query;
  function wanted(pull: Pull): boolean {
    const head = `${pull.fork ? pull.user : repo.owner}:${pull.headRef}`;
    return (
      [pull.state, "all"].includes(state) &&
      (query.base ?? pull.baseRef) === pull.baseRef &&
      (query.head ?? head) === head
    );
  }
  const pulls = sortedBy(
    repo.pulls.filter(wanted),
    (pull) => (sort === "updated" ? pull.updatedAt : pull.createdAt),
    direction,
  );
  return paged(call, pulls, (pull) => simplePullShape({ hub, repo, pull }));
}

async function getPull(call: RepoCall): Promise<Answer> {
  const scope = pullOf(call);
  if (!call.accept.includes("diff")) return { json: pullShape(scope) };
  return wholeDiff(
    await diffCommits(call.hub.git(call.repo), scope.pull.mergeBase, scope.pull.headSha),
  );
}

async function listFiles(call: RepoCall): Promise<Answer> {
  const { hub, repo, pull } = pullOf(call);
  const { mergeBase, headSha } = pull;
  const files = await diffCommits(hub.git(repo), mergeBase, headSha);
  return paged(call, files.slice(0, LIMITS.files), (file) => fileShape(hub, repo, headSha, file));
}

async function listCommits(call: RepoCall): Promise<Answer> {
  const { hub, repo, pull } = pullOf(call);
  const commits = await commitsBetween(hub.git(repo), pull.baseSha, pull.headSha);
  return paged(call, commits.slice(0, LIMITS.commits), (commit) => commitShape(hub, repo, commit));
}

/** Once a commit is merged, GitHub names only the pull request that brought it in. */
async function listPullsOfCommit(call: RepoCall): Promise<Answer> {
  const { hub, repo, params } = call;
  const commit = await findCommit(call, params.ref);
  refuseUnless(commit, `No commit found for SHA: ${params.ref}`);
  const holding = repo.pulls.filter(
    ({ commits, merge }) => commits.includes(commit.sha) || merge?.sha === commit.sha,
  );
  const merged = holding.filter(({ merge }) => merge);
  const listed = merged.length > 0 ? merged : holding.filter(({ state }) => state === "open");
  return paged(call, listed, (pull) => simplePullShape({ hub, repo, pull }));
}

/** A pending review shows only to its author. */
function visibleReviews(call: RepoCall): Review[] {
  return pullOf(call).pull.reviews.filter(
    ({ state, user }) => state !== "PENDING" || user === loginOf(call),
  );
}

function reviewOf(call: RepoCall): Review {
  return found(visibleReviews(call).find(({ id }) => String(id) === call.params.id));
}

async function createReview(call: RepoCall): Promise<Answer> {
  const scope = pullOf(call);
  const {
    commit_id: commitId,
    body,
    event = "PENDING",
    comments,
  } = parseRequest(reviewRequest, call.body ?? {});
  refuseUnless(
    body !== "" || event === "APPROVE" || event === "PENDING",
    `A body is required for ${event}.`,
  );
  const { review } = await addReview(scope, {
    user: loginOf(call),
    commitId,
    body,
    event,
    comments: comments.map(toAnchor),
  });
  return { json: reviewShape(scope, review) };
}

function updateReview(call: RepoCall): Answer {
  const review = reviewOf(call);
  const { body } = parseRequest(z.strictObject({ body: z.string() }), call.body);
  if (review.user !== loginOf(call)) throw new Refusal(403, NOT_ACCESSIBLE);
  checkBody(body);
  review.body = body;
  return { json: reviewShape(pullOf(call), review) };
}

function deletePendingReview(call: RepoCall): Answer {
  const scope = pullOf(call);
  const { pull } = scope;
  const review = reviewOf(call);
  refuseUnless(review.state === "PENDING", "Can not delete a non-pending pull request review");
  pull.reviews = pull.reviews.filter((other) => other !== review);
  pull.reviewComments = pull.reviewComments.filter(({ reviewId }) => reviewId !== review.id);
  return { json: reviewShape(scope, review) };
}

/** On GitHub this older route gives positions only; lines come from `/pulls/{number}/comments`. */
function listCommentsOfReview(call: RepoCall): Answer {
  const scope = pullOf(call);
  const { id } = reviewOf(call);
  return paged(
    call,
    scope.pull.reviewComments.filter(({ reviewId }) => reviewId === id),
    (comment) =>
      Object.fromEntries(
        Object.entries(reviewCommentShape(scope, comment)).filter(
          ([key]) => !LINE_FIELDS.includes(key),
        ),
      ),
  );
}

const ROUTES: Record<string, RepoRoute["handle"]> = {
  "GET /commits/:ref/pulls": listPullsOfCommit,
  "GET /pulls": listPulls,
  "GET /pulls/:number": getPull,
  "GET /pulls/:number/files": listFiles,
  "GET /pulls/:number/commits": listCommits,
  "GET /pulls/:number/reviews": (call) =>
    paged(call, visibleReviews(call), (review) => reviewShape(pullOf(call), review)),
  "POST /pulls/:number/reviews": createReview,
  "GET /pulls/:number/reviews/:id": (call) => ({ json: reviewShape(pullOf(call), reviewOf(call)) }),
  "PUT /pulls/:number/reviews/:id": updateReview,
  "DELETE /pulls/:number/reviews/:id": deletePendingReview,
  "GET /pulls/:number/reviews/:id/comments": listCommentsOfReview,
};

export const PULL_ROUTES = needing("pull_requests", ROUTES);
