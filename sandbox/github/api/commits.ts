import { diffCommits, EMPTY_TREE, type FileDiff } from "../git/diff.ts";
import {
  commitsBetween,
  listCommits,
  mergeBaseOf,
  readCommit,
  type Commit,
} from "../git/objects.ts";
import { findBranch } from "../hub.ts";
import type { Repository } from "../records.ts";
import { found, Refusal, refuseUnless } from "../refusal.ts";
import { nodeId } from "../shapes/accounts.ts";
import { commitShape, fileShape } from "../shapes/commits.ts";
import { repoUrls } from "../shapes/repositories.ts";
import { needing, paged, pageOf, pageSize, type Answer, type RepoCall } from "./call.ts";

const LIMITS = {
  diffFiles: 300,
  diffLines: 20_000,
  diffBytes: 1_000_000,
  commitFiles: 3000,
  comparedCommits: 250,
};

/** Takes `heads/NAME` and `pull/NUMBER/head`. */
function findRef(repo: Repository, ref: string): string | undefined {
  if (ref.startsWith("heads/")) return findBranch(repo, ref.slice("heads/".length));
  return repo.pulls.find(({ number }) => ref === `pull/${number}/head`)?.headSha;
}

export function isObjectId(ref: string): boolean {
  return /^[\da-f]{7,40}$/.test(ref);
}

export async function findCommit(
  { hub, repo }: Pick<RepoCall, "hub" | "repo">,
  ref = "HEAD",
): Promise<Commit | undefined> {
  const sha =
    findBranch(repo, ref === "HEAD" ? "main" : ref) ??
    findRef(repo, ref.replace(/^refs\//, "")) ??
    ref;
  return isObjectId(sha) ? readCommit(hub.git(repo), sha) : undefined;
}

export function wholeDiff(files: FileDiff[]): Response {
  const text = files.map((file) => file.text).join("");
  if (
    files.length > LIMITS.diffFiles ||
    text.length > LIMITS.diffBytes ||
    text.split("\n").length > LIMITS.diffLines
  ) {
    throw new Refusal(406, "Sorry, the diff exceeded the maximum number of files or lines.", [
      { resource: "PullRequest", field: "diff", code: "too_large" },
    ]);
  }
  return new Response(text, {
    headers: { "content-type": "application/vnd.github.diff; charset=utf-8" },
  });
}

async function getCommit(call: RepoCall): Promise<Answer> {
  const { hub, repo, params } = call;
  const commit = await findCommit(call, params.ref);
  refuseUnless(commit, `No commit found for SHA: ${params.ref}`);
  if (call.accept.includes(".sha")) return new Response(commit.sha);
  const files = await diffCommits(hub.git(repo), commit.parents[0] ?? EMPTY_TREE, commit.sha);
  if (call.accept.includes("diff")) return wholeDiff(files);
  const additions = files.reduce((sum, file) => sum + file.additions, 0);
  const deletions = files.reduce((sum, file) => sum + file.deletions, 0);
  const { items, headers } = pageOf(
    call,
    files.slice(0, LIMITS.commitFiles),
    pageSize(call, LIMITS.diffFiles, LIMITS.diffFiles),
  );
  const stats = { additions, deletions, total: additions + deletions };
  return {
    headers,
    json: {
      ...commitShape(hub, repo, commit),
      stats,
      files: items.map((file) => fileShape(hub, repo, commit.sha, file)),
    },
  };
}

async function listHistory(call: RepoCall): Promise<Answer> {
  const { hub, repo, query } = call;
  const { sha } = found(await findCommit(call, query.sha));
  const commits = await listCommits(hub.git(repo), [
    sha,
    "--",
    ...(query.path ? [query.path] : []),
  ]);
  const inWindow = commits.filter(({ committer }) => {
    const time = Date.parse(committer.date);
    return (
      (!query.since || time >= Date.parse(query.since)) &&
      (!query.until || time <= Date.parse(query.until))
    );
  });
  return paged(call, inWindow, (commit) => commitShape(hub, repo, commit));
}

function relation(ahead: number, behind: number): string {
  if (ahead > 0) return behind > 0 ? "diverged" : "ahead";
  return behind > 0 ? "behind" : "identical";
}

/** Like GitHub's, the files are those changed since the merge base, not since `base` itself. */
async function compare(call: RepoCall): Promise<Answer> {
  const { hub, repo, params, query } = call;
  const git = hub.git(repo);
  const [baseRef, headRef] = (params.range ?? "").split("...");
  const [base, head] = [
    found(await findCommit(call, baseRef)),
    found(await findCommit(call, found(headRef))),
  ];
  const [mergeBase, ahead, behind] = await Promise.all([
    mergeBaseOf(git, base.sha, head.sha),
    commitsBetween(git, base.sha, head.sha),
    commitsBetween(git, head.sha, base.sha),
  ]);
  const ancestor = found(
    await findCommit(
      call,
      found(mergeBase, `No common ancestor between ${baseRef} and ${headRef}.`),
    ),
  );
  const files = await diffCommits(git, ancestor.sha, head.sha);
  if (call.accept.includes("diff")) return wholeDiff(files);

  const { items, page, headers } = pageOf(
    call,
    (query.page ?? query.per_page) ? ahead : ahead.slice(-LIMITS.comparedCommits),
    pageSize(call, LIMITS.comparedCommits, LIMITS.comparedCommits),
  );
  const { api, web } = repoUrls(hub, repo);
  const path = `/compare/${base.sha}...${head.sha}`;
  const json = {
    url: api + path,
    html_url: web + path,
    permalink_url: web + path,
    diff_url: `${web}${path}.diff`,
    patch_url: `${web}${path}.patch`,
    base_commit: commitShape(hub, repo, base),
    merge_base_commit: commitShape(hub, repo, ancestor),
    status: relation(ahead.length, behind.length),
    ahead_by: ahead.length,
    behind_by: behind.length,
    total_commits: ahead.length,
    commits: items.map((commit) => commitShape(hub, repo, commit)),
    ...(page === 1 && {
      files: files.slice(0, LIMITS.diffFiles).map((file) => fileShape(hub, repo, head.sha, file)),
    }),
  };
  return { json, headers };
}

async function getBranch(call: RepoCall): Promise<Answer> {
  const { hub, repo } = call;
  const { name = "" } = call.params;
  const commit = found(await findCommit(call, `heads/${name}`), "Branch not found");
  const { api, web } = repoUrls(hub, repo);
  const self = `${api}/branches/${encodeURIComponent(name)}`;
  const _links = { self, html: `${web}/tree/${encodeURIComponent(name)}` };
  return {
    json: {
      name,
      commit: commitShape(hub, repo, commit),
      _links,
      protected: false,
      protection: { enabled: false },
      protection_url: `${self}/protection`,
    },
  };
}

function getRef({ hub, repo, params }: RepoCall): Answer {
  const { ref = "" } = params;
  const sha = found(findRef(repo, ref));
  const { api } = repoUrls(hub, repo);
  const object = { type: "commit", sha, url: `${api}/git/commits/${sha}` };
  return {
    json: {
      ref: `refs/${ref}`,
      node_id: nodeId("REF", ref),
      url: `${api}/git/refs/${encodeURI(ref)}`,
      object,
    },
  };
}

export const COMMIT_ROUTES = needing("contents", {
  "GET /commits": listHistory,
  "GET /commits/:ref": getCommit,
  "GET /compare/:range{.+}": compare,
  "GET /branches/:name{.+}": getBranch,
  "GET /git/ref/:ref{.+}": getRef,
});
