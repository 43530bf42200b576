import { fullName, type Hub } from "../hub.ts";
import type { Advisory, CheckRun, Repository } from "../records.ts";
import { appShape, nodeId, urlsUnder, userShape } from "./accounts.ts";

const PLAIN_LINKS = [
  "contributors",
  "deployments",
  "downloads",
  "events",
  "forks",
  "hooks",
  "languages",
  "merges",
  "stargazers",
  "subscribers",
  "subscription",
  "tags",
  "teams",
];
const LINKS = {
  ...Object.fromEntries(PLAIN_LINKS.map((name) => [name, `/${name}`])),
  archive: "/{archive_format}{/ref}",
  assignees: "/assignees{/user}",
  blobs: "/git/blobs{/sha}",
  branches: "/branches{/branch}",
  collaborators: "/collaborators{/collaborator}",
  comments: "/comments{/number}",
  commits: "/commits{/sha}",
  compare: "/compare/{base}...{head}",
  contents: "/contents/{+path}",
  git_commits: "/git/commits{/sha}",
  git_refs: "/git/refs{/sha}",
  git_tags: "/git/tags{/sha}",
  issue_comment: "/issues/comments{/number}",
  issue_events: "/issues/events{/number}",
  issues: "/issues{/number}",
  keys: "/keys{/key_id}",
  labels: "/labels{/name}",
  milestones: "/milestones{/number}",
  notifications: "/notifications{?since,all,participating}",
  pulls: "/pulls{/number}",
  releases: "/releases{/id}",
  statuses: "/statuses/{sha}",
  trees: "/git/trees{/sha}",
};

export function repoUrls(hub: Hub, repo: Repository): { api: string; web: string } {
  return { api: `${hub.apiUrl}/repos/${fullName(repo)}`, web: `${hub.url}/${fullName(repo)}` };
}

export function repositoryShape(hub: Hub, repo: Repository, fork = false): object {
  const { api, web } = repoUrls(hub, repo);
  const { hostname } = new URL(hub.url);
  const open = repo.pulls.filter(({ state }) => state === "open").length;
  return {
    id: repo.id,
    node_id: nodeId("R", repo.id),
    name: repo.name,
    full_name: fullName(repo),
    owner: userShape(hub, repo.owner),
    private: repo.private,
    visibility: repo.private ? "private" : "public",
    archived: repo.archived,
    disabled: false,
    fork,
    default_branch: "main",
    description: null,
    homepage: null,
    language: null,
    license: null,
    topics: [],
    url: api,
    html_url: web,
    ...urlsUnder(api, LINKS),
    clone_url: `${web}.git`,
    git_url: `git://${hostname}/${fullName(repo)}.git`,
    ssh_url: `git@${hostname}:${fullName(repo)}.git`,
    svn_url: web,
    mirror_url: null,
    size: 0,
    forks: 0,
    forks_count: 0,
    network_count: 0,
    stargazers_count: 0,
    subscribers_count: 0,
    watchers: 0,
    watchers_count: 0,
    open_issues: open,
    open_issues_count: open,
    has_discussions: false,
    has_downloads: false,
    has_issues: true,
    has_pages: false,
    has_projects: false,
    has_wiki: false,
    is_template: false,
    created_at: repo.createdAt,
    updated_at: repo.createdAt,
    pushed_at: repo.createdAt,
  };
}

export function checkRunShape(hub: Hub, repo: Repository, run: CheckRun): object {
  const { api, web } = repoUrls(hub, repo);
  const repoStub = { id: repo.id, name: repo.name, url: api };
  // GitHub leaves out pull requests from forks.
  const pulls = repo.pulls.filter(
    (pull) => pull.headSha === run.headSha && pull.state === "open" && !pull.fork,
  );
  return {
    id: run.id,
    node_id: nodeId("CR", run.id),
    name: run.name,
    head_sha: run.headSha,
    external_id: run.externalId,
    url: `${api}/check-runs/${run.id}`,
    html_url: `${web}/runs/${run.id}`,
    details_url: run.detailsUrl ?? hub.url,
    status: run.status,
    conclusion: run.conclusion,
    started_at: run.startedAt,
    completed_at: run.completedAt,
    output: {
      ...run.output,
      annotations_count: run.annotations.length,
      annotations_url: `${api}/check-runs/${run.id}/annotations`,
    },
    check_suite: { id: Number.parseInt(run.headSha.slice(0, 7), 16), head_sha: run.headSha },
    app: appShape(hub),
    pull_requests: pulls.map((pull) => ({
      id: pull.id,
      number: pull.number,
      url: `${api}/pulls/${pull.number}`,
      head: { ref: pull.headRef, sha: pull.headSha, repo: repoStub },
      base: { ref: pull.baseRef, sha: pull.baseSha, repo: repoStub },
    })),
  };
}

export function advisoryShape(hub: Hub, repo: Repository, advisory: Advisory): object {
  const { api, web } = repoUrls(hub, repo);
  const { ghsaId, summary, description, severity, publishedAt } = advisory;
  return {
    ghsa_id: ghsaId,
    cve_id: null,
    url: `${api}/security-advisories/${ghsaId}`,
    html_url: `${web}/security/advisories/${ghsaId}`,
    summary,
    description,
    severity,
    state: "published",
    author: userShape(hub, "owner"),
    publisher: userShape(hub, "owner"),
    identifiers: [{ type: "GHSA", value: ghsaId }],
    created_at: publishedAt,
    updated_at: publishedAt,
    published_at: publishedAt,
    closed_at: null,
    withdrawn_at: null,
    submission: null,
    vulnerabilities: [],
    cvss: null,
    cwes: [],
    cwe_ids: [],
    credits: [],
    credits_detailed: [],
    collaborating_users: [],
    collaborating_teams: [],
    private_fork: null,
  };
}
