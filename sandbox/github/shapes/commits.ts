import { patchOf, type FileDiff } from "../git/diff.ts";
import type { Commit, Signature } from "../git/objects.ts";
import type { Hub } from "../hub.ts";
import type { Account, Repository } from "../records.ts";
import { timestamp } from "../store.ts";
import { nodeId, userShape } from "./accounts.ts";
import { repoUrls } from "./repositories.ts";

export function signatureOf({ id, login }: Account, at?: string | number): Signature {
  return { name: login, email: `user-${id}@github.example`, date: timestamp(at) };
}

export function encodePath(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}

function accountShape(hub: Hub, { email }: Signature): object | null {
  const account = hub.state.accounts.find((known) => signatureOf(known).email === email);
  return account ? userShape(hub, account.login) : null;
}

export function commitShape(hub: Hub, repo: Repository, commit: Commit): object {
  const { api, web } = repoUrls(hub, repo);
  function link(sha: string): object {
    return { sha, url: `${api}/commits/${sha}`, html_url: `${web}/commit/${sha}` };
  }
  return {
    ...link(commit.sha),
    node_id: nodeId("C", commit.sha),
    comments_url: `${api}/commits/${commit.sha}/comments`,
    author: accountShape(hub, commit.author),
    committer: accountShape(hub, commit.committer),
    parents: commit.parents.map(link),
    commit: {
      url: `${api}/git/commits/${commit.sha}`,
      author: commit.author,
      committer: commit.committer,
      message: commit.message,
      comment_count: 0,
      tree: { sha: commit.tree, url: `${api}/git/trees/${commit.tree}` },
    },
  };
}

/** A commit as `push` and `merge_group` events show it. */
export function eventCommitShape({ sha, tree, message, author, committer }: Commit): object {
  return { id: sha, tree_id: tree, message, timestamp: committer.date, author, committer };
}

export function fileShape(hub: Hub, repo: Repository, sha: string, file: FileDiff): object {
  const { api, web } = repoUrls(hub, repo);
  const path = encodePath(file.path);
  return {
    sha: file.sha,
    filename: file.path,
    previous_filename: file.previousPath,
    status: file.status,
    additions: file.additions,
    deletions: file.deletions,
    changes: file.additions + file.deletions,
    patch: patchOf(file),
    blob_url: `${web}/blob/${sha}/${path}`,
    raw_url: `${web}/raw/${sha}/${path}`,
    contents_url: `${api}/contents/${path}?ref=${sha}`,
  };
}
