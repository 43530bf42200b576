import type { Rating } from "../contract/verdict.ts";
import type { RepositoryClient } from "./app.ts";
import { hasStatus } from "./fault.ts";
import { PayloadUser, type User } from "./user.ts";

const PAGE_SIZE = 100;

/** The requests that a caller has left. Each one made here takes one away. */
export interface Allowance {
  requests: number;
}

export interface OwnComment {
  id: number;
  body: string;
  thumbs: number;
}

export interface Thumb {
  id: number;
  rating: Rating;
  user: User;
  createdAt: number;
}

/** Null if the allowance ran out before the last page. */
async function allPages<Item>(
  allowance: Allowance,
  read: (paging: { page: number; per_page: number }) => Promise<{ data: Item[] }>,
): Promise<Item[] | null> {
  const items: Item[] = [];
  for (let page = 1; allowance.requests > 0; page += 1) {
    allowance.requests -= 1;
    const { data } = await read({ page, per_page: PAGE_SIZE });
    items.push(...data);
    if (data.length < PAGE_SIZE) return items;
  }
  return null;
}

/** The App's comments on the diff. The listing counts reactions, and does not say whose they are. */
export async function listOwnComments(
  client: RepositoryClient,
  number: number,
  allowance: Allowance,
): Promise<OwnComment[]> {
  const { api, owner, repo } = client;
  const login = (await client.botLogin()).toLowerCase();
  const comments = await allPages(allowance, (paging) =>
    api.request("GET /repos/{owner}/{repo}/pulls/{pull_number}/comments", {
      owner,
      repo,
      pull_number: number,
      ...paging,
    }),
  );
  return (comments ?? [])
    .filter(({ user }) => PayloadUser.parse(user).login.toLowerCase() === login)
    .map(({ id, body, reactions }) => ({
      id: Number(id),
      body,
      thumbs: (reactions?.["+1"] ?? 0) + (reactions?.["-1"] ?? 0),
    }));
}

/** A comment's 👍 and 👎. Null if they could not all be read. */
export async function listThumbs(
  { api, owner, repo }: RepositoryClient,
  commentId: number,
  allowance: Allowance,
): Promise<Thumb[] | null> {
  const reactions = await allPages(allowance, (paging) =>
    api.request("GET /repos/{owner}/{repo}/pulls/comments/{comment_id}/reactions", {
      owner,
      repo,
      comment_id: commentId,
      ...paging,
    }),
  ).catch((error: unknown) => {
    if (hasStatus(error, 404)) return null;
    throw error;
  });
  if (!reactions) return null;
  return reactions
    .filter(({ content }) => content === "+1" || content === "-1")
    .map(({ id, content, user, created_at }) => ({
      id: Number(id),
      rating: content === "+1" ? "up" : "down",
      user: PayloadUser.parse(user),
      createdAt: Date.parse(created_at),
    }));
}
