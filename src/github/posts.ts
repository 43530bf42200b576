import type { RepositoryClient } from "./app.ts";

// Reading and writing the App's own comments and reviews on a pull request.

export interface PullTarget {
  client: RepositoryClient;
  number: number;
}

export interface Post {
  id: number | bigint;
  html_url: string;
  user: { login: string; type?: string } | null;
  body?: string;
}

export interface Review extends Post {
  state: string;
}

export interface ThreadComment extends Post {
  in_reply_to_id?: number | bigint;
  body: string;
}

export interface ReviewDraft {
  commitId: string;
  body: string;
  comments: { anchor: { path: string; firstLine: number; lastLine: number }; body: string }[];
}

function parametersOf({ client: { owner, repo }, number }: PullTarget): {
  owner: string;
  repo: string;
  pull_number: number;
} {
  return { owner, repo, pull_number: number };
}

/** Others' posts are not kept in memory. */
async function ownPosts<Listed extends Post>(
  { client }: PullTarget,
  pages: AsyncIterable<{ data: Listed[] }>,
): Promise<Listed[]> {
  const login = (await client.botLogin()).toLowerCase();
  const own: Listed[] = [];
  for await (const { data } of pages) {
    own.push(...data.filter((post) => post.user?.login.toLowerCase() === login));
  }
  return own;
}

export function listOwnIssueComments(pull: PullTarget): Promise<Post[]> {
  const { api, owner, repo } = pull.client;
  const pages = api.paginate.iterator("GET /repos/{owner}/{repo}/issues/{issue_number}/comments", {
    owner,
    repo,
    issue_number: pull.number,
    per_page: 100,
  });
  return ownPosts(pull, pages);
}

export function listOwnReviews(pull: PullTarget): Promise<Review[]> {
  const pages = pull.client.api.paginate.iterator(
    "GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews",
    { ...parametersOf(pull), per_page: 100 },
  );
  return ownPosts(pull, pages);
}

/** Everyone's reviews and comments in the conversation that `isWanted` picks, oldest first. */
export async function findPosts(
  pull: PullTarget,
  isWanted: (post: Post) => boolean,
): Promise<{ reviews: Review[]; comments: Post[] }> {
  const { api, owner, repo } = pull.client;
  const [reviews, comments] = await Promise.all([
    api.paginate(
      "GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews",
      { ...parametersOf(pull), per_page: 100 },
      ({ data }) => data.filter(isWanted),
    ),
    api.paginate(
      "GET /repos/{owner}/{repo}/issues/{issue_number}/comments",
      { owner, repo, issue_number: pull.number, per_page: 100 },
      ({ data }) => data.filter(isWanted),
    ),
  ]);
  return { reviews, comments };
}

export function listOwnThreadComments(pull: PullTarget): Promise<ThreadComment[]> {
  const pages = pull.client.api.paginate.iterator(
    "GET /repos/{owner}/{repo}/pulls/{pull_number}/comments",
    { ...parametersOf(pull), per_page: 100 },
  );
  return ownPosts(pull, pages);
}

/** GitHub's answer to a new review does not give the ids of its comments. */
export function listCommentsOfReview(pull: PullTarget, review: Post): Promise<ThreadComment[]> {
  return pull.client.api.paginate(
    "GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews/{review_id}/comments",
    { ...parametersOf(pull), review_id: Number(review.id), per_page: 100 },
  );
}

export async function createIssueComment(pull: PullTarget, body: string): Promise<Post> {
  const { api, owner, repo } = pull.client;
  const { data } = await api.request("POST /repos/{owner}/{repo}/issues/{issue_number}/comments", {
    owner,
    repo,
    issue_number: pull.number,
    body,
  });
  return data;
}

/** `threadId` is the thread's first comment. */
export async function createThreadReply(
  pull: PullTarget,
  threadId: number,
  body: string,
): Promise<ThreadComment> {
  const { data } = await pull.client.api.request(
    "POST /repos/{owner}/{repo}/pulls/{pull_number}/comments/{comment_id}/replies",
    { ...parametersOf(pull), comment_id: threadId, body },
  );
  return data;
}

/** Creates and submits in one call, so that no failure can leave a pending review behind. */
export async function submitReview(
  pull: PullTarget,
  { commitId, body, comments }: ReviewDraft,
): Promise<Review> {
  const { data } = await pull.client.api.request(
    "POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews",
    {
      ...parametersOf(pull),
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

/** An edit notifies nobody. */
export async function updateReview(pull: PullTarget, review: Post, body: string): Promise<void> {
  await pull.client.api.request(
    "PUT /repos/{owner}/{repo}/pulls/{pull_number}/reviews/{review_id}",
    { ...parametersOf(pull), review_id: Number(review.id), body },
  );
}

export async function deletePendingReview(pull: PullTarget, review: Review): Promise<void> {
  await pull.client.api.request(
    "DELETE /repos/{owner}/{repo}/pulls/{pull_number}/reviews/{review_id}",
    { ...parametersOf(pull), review_id: Number(review.id) },
  );
}
