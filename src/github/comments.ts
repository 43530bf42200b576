import type { RepositoryClient } from "./app.ts";
import { unlessDryRun } from "./dry-run.ts";

/** Comments in the conversation and comments on the diff have separate ids and routes. */
export interface CommentRef {
  id: number;
  place: "issues" | "pulls";
}

/** Names a comment wherever a repeat of its delivery must change nothing. */
export function commentKey({ id, place }: CommentRef): string {
  return `comment:${place}:${id}`;
}

export async function readCommentBody(
  { api, owner, repo }: RepositoryClient,
  { id, place }: CommentRef,
): Promise<string> {
  const { data } = await api.request(`GET /repos/{owner}/{repo}/${place}/comments/{comment_id}`, {
    owner,
    repo,
    comment_id: id,
  });
  return data.body ?? "";
}

/** Reacting twice leaves one reaction. */
export async function react(
  { api, owner, repo }: RepositoryClient,
  { id, place }: CommentRef,
  content: "eyes" | "+1" | "-1",
): Promise<void> {
  const route = `POST /repos/{owner}/{repo}/${place}/comments/{comment_id}/reactions` as const;
  await unlessDryRun(api.request(route, { owner, repo, comment_id: id, content }));
}
