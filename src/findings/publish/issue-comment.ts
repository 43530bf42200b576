import { withMarker } from "./markers.ts";
import { findMarked, ownPosts, type PublishTarget } from "./target.ts";

export async function findIssueComment(
  target: PublishTarget,
  marker: string,
): Promise<{ html_url: string } | undefined> {
  const { api, owner, repo } = target.client;
  const pages = api.paginate.iterator("GET /repos/{owner}/{repo}/issues/{issue_number}/comments", {
    owner,
    repo,
    issue_number: target.number,
    per_page: 100,
  });
  return findMarked(await ownPosts(target, pages), marker);
}

/** Posts one ordinary comment, unless a retry finds it there. Returns its address. */
export async function postIssueComment(
  target: PublishTarget,
  body: string,
  marker: string,
): Promise<string> {
  const { api, owner, repo } = target.client;
  const issue = { owner, repo, issue_number: target.number };

  const posted = target.isRetry ? await findIssueComment(target, marker) : undefined;
  if (posted) return posted.html_url;

  await target.beforeWrite();
  const { data } = await api.request("POST /repos/{owner}/{repo}/issues/{issue_number}/comments", {
    ...issue,
    body: withMarker(body, marker),
  });
  return data.html_url;
}
