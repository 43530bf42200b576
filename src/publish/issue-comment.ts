import { withMarker } from "./markers.ts";
import { findMarked, ownPosts, type PublishTarget } from "./target.ts";

/** Posts one ordinary comment, unless a retry finds it there. Returns its address. */
export async function postIssueComment(
  target: PublishTarget,
  body: string,
  marker: string,
): Promise<string> {
  const { api, owner, repo } = target.client;
  const issue = { owner, repo, issue_number: target.number };

  if (target.isRetry) {
    const pages = api.paginate.iterator(
      "GET /repos/{owner}/{repo}/issues/{issue_number}/comments",
      { ...issue, per_page: 100 },
    );
    const posted = findMarked(await ownPosts(target, pages), marker);
    if (posted) return posted.html_url;
  }

  await target.assertLease();
  const { data } = await api.request("POST /repos/{owner}/{repo}/issues/{issue_number}/comments", {
    ...issue,
    body: withMarker(body, marker),
  });
  return data.html_url;
}
