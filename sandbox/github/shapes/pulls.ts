import { getAccount, grantedRole, submittedComments, type PullScope } from "../hub.ts";
import { REACTIONS, type Reaction } from "../records.ts";
import { nodeId, userShape } from "./accounts.ts";
import { repositoryShape, repoUrls } from "./repositories.ts";

export function pullUrls({
  hub,
  repo,
  pull,
}: PullScope): Record<"repo" | "api" | "issue" | "web", string> {
  const { api, web } = repoUrls(hub, repo);
  return {
    repo: api,
    api: `${api}/pulls/${pull.number}`,
    issue: `${api}/issues/${pull.number}`,
    web: `${web}/pull/${pull.number}`,
  };
}

export function linksShape(links: Record<string, string>): object {
  return Object.fromEntries(Object.entries(links).map(([name, href]) => [name, { href }]));
}

/** A reader and a writer look alike here: association says nothing of permission. */
export function authorShape({ hub, repo }: PullScope, login: string): object {
  const related = grantedRole(repo, getAccount(hub, login)) === "none" ? "NONE" : "COLLABORATOR";
  return {
    user: userShape(hub, login),
    author_association: login === repo.owner ? "OWNER" : related,
  };
}

export function rollupShape(url: string, reactions: Reaction[]): object {
  const counts = REACTIONS.map(
    (kind) => [kind, reactions.filter(({ content }) => content === kind).length] as const,
  );
  return { url: `${url}/reactions`, total_count: reactions.length, ...Object.fromEntries(counts) };
}

export function labelShape(scope: PullScope, name: string): object {
  const id = Buffer.from(name).reduce((hash, byte) => (hash * 31 + byte) % 1_000_003, 7);
  const url = `${pullUrls(scope).repo}/labels/${encodeURIComponent(name)}`;
  return {
    id,
    node_id: nodeId("LA", id),
    url,
    name,
    color: "ededed",
    default: false,
    description: "",
    archived_at: null,
    archived_by: null,
  };
}

function headShape({ hub, repo, pull }: PullScope): object {
  const owner = pull.fork ? pull.user : repo.owner;
  const source = { ...repo, owner, id: pull.fork?.id ?? repo.id };
  return {
    label: `${owner}:${pull.headRef}`,
    ref: pull.headRef,
    sha: pull.headSha,
    user: userShape(hub, owner),
    repo: pull.fork?.deleted ? null : repositoryShape(hub, source, pull.fork !== null),
  };
}

function sharedShape(scope: PullScope): object {
  const { pull } = scope;
  return {
    number: pull.number,
    title: pull.title,
    body: pull.body,
    ...authorShape(scope, pull.user),
    state: pull.state,
    draft: pull.draft,
    labels: pull.labels.map((name) => labelShape(scope, name)),
    locked: false,
    active_lock_reason: null,
    assignee: null,
    assignees: [],
    milestone: null,
    html_url: pullUrls(scope).web,
    comments_url: `${pullUrls(scope).issue}/comments`,
    created_at: pull.createdAt,
    updated_at: pull.updatedAt,
    closed_at: pull.closedAt,
  };
}

/** What lists and comment events carry: no sizes, and no `merged`. */
export function simplePullShape(scope: PullScope): object {
  const { hub, repo, pull } = scope;
  const urls = pullUrls(scope);
  const links = {
    issue: urls.issue,
    commits: `${urls.api}/commits`,
    review_comments: `${urls.api}/comments`,
    review_comment: `${urls.repo}/pulls/comments{/number}`,
    statuses: `${urls.repo}/statuses/${pull.headSha}`,
  };
  return {
    ...sharedShape(scope),
    id: pull.id,
    node_id: nodeId("PR", pull.id),
    url: urls.api,
    diff_url: `${urls.web}.diff`,
    patch_url: `${urls.web}.patch`,
    ...Object.fromEntries(Object.entries(links).map(([name, href]) => [`${name}_url`, href])),
    _links: linksShape({
      ...links,
      self: urls.api,
      html: urls.web,
      comments: `${urls.issue}/comments`,
    }),
    merged_at: pull.merge && pull.closedAt,
    merge_commit_sha: pull.merge?.sha ?? null,
    auto_merge: null,
    requested_reviewers: [],
    requested_teams: [],
    head: headShape(scope),
    base: {
      label: `${repo.owner}:${pull.baseRef}`,
      ref: pull.baseRef,
      sha: pull.baseSha,
      user: userShape(hub, repo.owner),
      repo: repositoryShape(hub, repo),
    },
  };
}

export function pullShape(scope: PullScope): object {
  const { hub, pull } = scope;
  return {
    ...simplePullShape(scope),
    merged: pull.merge !== null,
    merged_by: pull.merge && userShape(hub, pull.merge.user),
    mergeable: null,
    mergeable_state: "unknown",
    maintainer_can_modify: false,
    comments: pull.issueComments.length,
    review_comments: submittedComments(pull).length,
    commits: pull.commits.length,
    additions: pull.size.additions,
    deletions: pull.size.deletions,
    changed_files: pull.size.changedFiles,
  };
}

/** A pull request as `issue_comment` events show it, with no head or base. */
export function issueShape(scope: PullScope): object {
  const { pull } = scope;
  const urls = pullUrls(scope);
  return {
    ...sharedShape(scope),
    id: pull.id + 1_000_000_000,
    node_id: nodeId("PR", pull.id),
    url: urls.issue,
    repository_url: urls.repo,
    labels_url: `${urls.issue}/labels{/name}`,
    events_url: `${urls.issue}/events`,
    comments: pull.issueComments.length,
    reactions: rollupShape(urls.issue, []),
    pull_request: {
      url: urls.api,
      html_url: urls.web,
      diff_url: `${urls.web}.diff`,
      patch_url: `${urls.web}.patch`,
      merged_at: pull.merge && pull.closedAt,
    },
  };
}
