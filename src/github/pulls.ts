import { z } from "zod";

import type { ChangedFile } from "../platform/diff/changed-file.ts";
import type { RepositoryClient } from "./app.ts";
import { PayloadUser, type User } from "./user.ts";

export interface Pull {
  number: number;
  title: string;
  body: string;
  author: User;
  state: "open" | "closed" | "merged";
  isDraft: boolean;
  labels: string[];
  headSha: string;
  baseRef: string;
  commits: number;
  changedFiles: number;
  reviewComments: number;
  openedAt: number;
  updatedAt: number;
}

export interface ReviewComment {
  id: number;
  /** The id of the thread's first comment. */
  threadId: number;
  path: string;
  /** Null once the code under it has changed. */
  line: number | null;
  author: User;
  body: string;
  thumbsDown: number;
}

// 3,000 patches could outgrow the isolate. Files past this budget are listed without theirs.
const MAX_PATCH_CHARS = 12_000_000;

const STATUS_BY_NAME: Record<string, ChangedFile["status"]> = {
  added: "added",
  copied: "added",
  removed: "removed",
  renamed: "renamed",
};

const PayloadComment = z.object({
  id: z.number(),
  in_reply_to_id: z.number().nullish(),
  path: z.string(),
  line: z.number().nullish(),
  user: PayloadUser,
  body: z.string(),
  reactions: z.object({ "-1": z.number() }).optional(),
});

/** A fork's code is read by `headSha` through this same repository, so the fork is never named. */
export async function getPull(client: RepositoryClient, number: number): Promise<Pull> {
  const { api, owner, repo } = client;
  const { data } = await api.request("GET /repos/{owner}/{repo}/pulls/{pull_number}", {
    owner,
    repo,
    pull_number: number,
  });
  return {
    number,
    title: data.title,
    body: data.body ?? "",
    author: PayloadUser.parse(data.user),
    state: data.merged ? "merged" : data.state,
    isDraft: data.draft ?? false,
    labels: data.labels.map((label) => label.name),
    headSha: data.head.sha,
    baseRef: data.base.ref,
    commits: data.commits,
    changedFiles: data.changed_files,
    reviewComments: data.review_comments,
    openedAt: Date.parse(data.created_at),
    updatedAt: Date.parse(data.updated_at),
  };
}

export type ListedPull = Pick<Pull, "number" | "headSha" | "isDraft" | "updatedAt">;

/** The hundred open pull requests that changed last. */
export async function recentOpenPulls({
  api,
  owner,
  repo,
}: RepositoryClient): Promise<ListedPull[]> {
  const order = { sort: "updated", direction: "desc", per_page: 100 } as const;
  const { data } = await api.request("GET /repos/{owner}/{repo}/pulls", { owner, repo, ...order });
  return data.map((pull) => ({
    number: pull.number,
    headSha: pull.head.sha,
    isDraft: pull.draft ?? false,
    updatedAt: Date.parse(pull.updated_at),
  }));
}

/** The paged list, because GitHub refuses the whole diff above 300 files. It ends at 3,000. */
export async function listChangedFiles(
  client: RepositoryClient,
  number: number,
): Promise<ChangedFile[]> {
  const { api, owner, repo } = client;
  const pages = api.paginate.iterator("GET /repos/{owner}/{repo}/pulls/{pull_number}/files", {
    owner,
    repo,
    pull_number: number,
    per_page: 100,
  });
  const files: ChangedFile[] = [];
  let room = MAX_PATCH_CHARS;
  for await (const page of pages) {
    for (const file of page.data) {
      const patch = file.patch && file.patch.length <= room ? file.patch : null;
      room -= patch?.length ?? 0;
      files.push({
        path: file.filename,
        previousPath: file.status === "renamed" ? (file.previous_filename ?? null) : null,
        status: STATUS_BY_NAME[file.status] ?? "modified",
        additions: file.additions,
        deletions: file.deletions,
        patch,
        blobSha: file.sha,
      });
    }
  }
  return files;
}

export interface Head {
  pull: Pull;
  files: ChangedFile[];
}

export function isSameHead(one: Pull, other: Pull): boolean {
  return one.headSha === other.headSha && one.baseRef === other.baseRef;
}

/**
 * GitHub lists the files of whatever the head is by then, so the pull request is read again after
 * them. `pull` itself comes back if it has not moved.
 */
export async function headOfPull(
  client: RepositoryClient,
  pull: Pull,
  readAgain: () => Promise<Pull> = () => getPull(client, pull.number),
): Promise<Head> {
  const files = await listChangedFiles(client, pull.number);
  const after = await readAgain();
  return isSameHead(pull, after) ? { pull, files } : headOfPull(client, after, readAgain);
}

export function listReviewComments(
  client: RepositoryClient,
  number: number,
): Promise<ReviewComment[]> {
  const { api, owner, repo } = client;
  return api.paginate(
    "GET /repos/{owner}/{repo}/pulls/{pull_number}/comments",
    { owner, repo, pull_number: number, per_page: 100 },
    (page) =>
      page.data.map((raw) => {
        const { id, in_reply_to_id, path, line, user, body, reactions } = PayloadComment.parse(raw);
        return {
          id,
          threadId: in_reply_to_id ?? id,
          path,
          line: line ?? null,
          author: user,
          body,
          thumbsDown: reactions?.["-1"] ?? 0,
        };
      }),
  );
}
