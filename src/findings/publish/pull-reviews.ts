import type { Anchor } from "./anchor.ts";
import { findMarked, ownPosts, type PublishTarget, pullParameters } from "./target.ts";

export interface PostedReview {
  id: number | bigint;
  html_url: string;
}

interface ListedReview extends PostedReview {
  user: { login: string } | null;
  body: string;
  state: string;
}

export interface ReviewDraft {
  commitId: string;
  body: string;
  comments: { anchor: Anchor; body: string }[];
}

export function ownReviews(target: PublishTarget): Promise<ListedReview[]> {
  const pages = target.client.api.paginate.iterator(
    "GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews",
    { ...pullParameters(target), per_page: 100 },
  );
  return ownPosts(target, pages);
}

/** Nobody else can see a pending review, so it does not count as posted. */
export function findSubmitted(
  reviews: readonly ListedReview[],
  marker: string,
): PostedReview | undefined {
  const submitted = reviews.filter((review) => review.state !== "PENDING");
  return findMarked(submitted, marker);
}

/** While the App has a pending review, GitHub refuses its others. Says whether there was one. */
export async function discardPending(
  target: PublishTarget,
  reviews: readonly ListedReview[],
): Promise<boolean> {
  const pending = reviews.find((review) => review.state === "PENDING");
  if (!pending) return false;
  await target.beforeWrite();
  await target.client.api.request(
    "DELETE /repos/{owner}/{repo}/pulls/{pull_number}/reviews/{review_id}",
    { ...pullParameters(target), review_id: Number(pending.id) },
  );
  return true;
}

/** Creates and submits in one call, so that no failure can leave a pending review behind. */
export async function createReview(
  target: PublishTarget,
  { commitId, body, comments }: ReviewDraft,
): Promise<PostedReview> {
  await target.beforeWrite();
  const { data } = await target.client.api.request(
    "POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews",
    {
      ...pullParameters(target),
      commit_id: commitId,
      event: "COMMENT",
      body,
      comments: comments.map(({ anchor: { path, firstLine, lastLine }, body }) => ({
        path,
        body,
        line: lastLine,
        side: "RIGHT",
        ...(firstLine < lastLine && { start_line: firstLine, start_side: "RIGHT" }),
      })),
    },
  );
  return data;
}
