import type { RepositoryClient } from "./app.ts";

/** Each costs a request. */
const COMMITS = 30;

/** Each path once for every one of the latest commits that changed it. */
export async function recentChanges(client: RepositoryClient, sha: string): Promise<string[]> {
  const { api, owner, repo } = client;
  const { data: commits } = await api.request("GET /repos/{owner}/{repo}/commits", {
    owner,
    repo,
    sha,
    per_page: COMMITS,
  });
  // A merge repeats the changes of its branch, and a first commit is no sign of churn.
  const changes = commits
    .filter(({ parents }) => parents.length === 1)
    .map(async ({ sha: ref }) => {
      const route = "GET /repos/{owner}/{repo}/commits/{ref}";
      const { data } = await api.request(route, { owner, repo, ref, per_page: 100 });
      return (data.files ?? []).map(({ filename }) => filename);
    });
  return (await Promise.all(changes)).flat();
}
