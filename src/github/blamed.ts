import { z } from "zod";

import type { RepositoryClient } from "./app.ts";
import { hasStatus } from "./fault.ts";
import { PayloadUser, type User } from "./user.ts";

/** The first comment of a review thread, on lines that have changed since. */
export interface OutdatedComment {
  id: number;
  author: User;
  body: string;
  path: string;
  /** The commit that it was written on, and its lines and their code there. */
  commitSha: string;
  line: number;
  endLine: number;
  quote: string;
}

const PayloadComment = z.object({
  id: z.number(),
  in_reply_to_id: z.number().nullish(),
  user: PayloadUser,
  body: z.string(),
  path: z.string(),
  side: z.string().nullish(),
  subject_type: z.string().nullish(),
  line: z.number().nullish(),
  original_commit_id: z.string(),
  original_line: z.number().nullish(),
  original_start_line: z.number().nullish(),
  diff_hunk: z.string(),
});

/** GitHub lists at most 250. */
export function listCommitMessages(client: RepositoryClient, number: number): Promise<string[]> {
  const { api, owner, repo } = client;
  return api.paginate(
    "GET /repos/{owner}/{repo}/pulls/{pull_number}/commits",
    { owner, repo, pull_number: number, per_page: 100 },
    (page) => page.data.map(({ commit }) => commit.message),
  );
}

/** The merged pull requests that brought a commit in. None if the id names no single commit. */
export async function mergedPullsOfCommit(
  { api, owner, repo }: RepositoryClient,
  id: string,
): Promise<number[]> {
  try {
    const { data: sha } = await api.request("GET /repos/{owner}/{repo}/commits/{ref}", {
      owner,
      repo,
      ref: id,
      mediaType: { format: "sha" },
    });
    const { data } = await api.request("GET /repos/{owner}/{repo}/commits/{commit_sha}/pulls", {
      owner,
      repo,
      commit_sha: z.string().parse(sha),
    });
    // A fork's parent shares its commits, and its numbers are not this repository's.
    const isHere = (name: string): boolean =>
      name.toLowerCase() === `${owner}/${repo}`.toLowerCase();
    return data
      .filter(({ merged_at, base }) => merged_at !== null && isHere(base.repo.full_name))
      .map(({ number }) => number);
  } catch (error) {
    if (hasStatus(error, 404, 422)) return [];
    throw error;
  }
}

/** Where the change up to one of a pull request's commits starts. Null if GitHub cannot say. */
export async function startOfChange(
  { api, owner, repo }: RepositoryClient,
  number: number,
  sha: string,
): Promise<string | null> {
  try {
    const { data: pull } = await api.request("GET /repos/{owner}/{repo}/pulls/{pull_number}", {
      owner,
      repo,
      pull_number: number,
    });
    const { data } = await api.request("GET /repos/{owner}/{repo}/compare/{basehead}", {
      owner,
      repo,
      basehead: `${pull.base.sha}...${sha}`,
      // Only the first page carries the files, which are not needed.
      per_page: 1,
      page: 2,
    });
    return data.merge_base_commit.sha;
  } catch (error) {
    if (hasStatus(error, 404, 422)) return null;
    throw error;
  }
}

function outdatedComment(raw: unknown): OutdatedComment[] {
  const comment = PayloadComment.parse(raw);
  const { id, user: author, body, path, original_line: endLine } = comment;
  const isOnHeadLines = comment.side !== "LEFT" && comment.subject_type !== "file";
  if (comment.in_reply_to_id || comment.line || !endLine || !isOnHeadLines) return [];
  const line = comment.original_start_line ?? endLine;
  // The hunk ends with the last line that was commented on.
  const quote = comment.diff_hunk
    .split("\n")
    .filter((row) => /^[+ ]/.test(row))
    .slice(line - endLine - 1)
    .map((row) => row.slice(1))
    .join("\n");
  return [{ id, author, body, path, commitSha: comment.original_commit_id, line, endLine, quote }];
}

export function listOutdatedComments(
  { api, owner, repo }: RepositoryClient,
  number: number,
): Promise<OutdatedComment[]> {
  return api.paginate(
    "GET /repos/{owner}/{repo}/pulls/{pull_number}/comments",
    { owner, repo, pull_number: number, per_page: 100 },
    (page) => page.data.flatMap(outdatedComment),
  );
}
