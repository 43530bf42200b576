import { createIssueComment, listOwnIssueComments, type Post } from "../../github/posts.ts";
import { withMarker } from "./markers.ts";
import { findMarked, type PublishTarget } from "./target.ts";

export async function findIssueComment(
  target: PublishTarget,
  marker: string,
): Promise<Post | undefined> {
  return findMarked(await listOwnIssueComments(target), marker);
}

/** Posts one ordinary comment, unless a retry finds it there. Returns its address. */
export async function postIssueComment(
  target: PublishTarget,
  body: string,
  marker: string,
): Promise<string> {
  const posted = target.isRetry ? await findIssueComment(target, marker) : undefined;
  if (posted) return posted.html_url;
  await target.beforeWrite();
  return (await createIssueComment(target, withMarker(body, marker))).html_url;
}
