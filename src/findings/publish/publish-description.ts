import { postIssueComment } from "./issue-comment.ts";
import { descriptionMarker } from "./markers.ts";
import type { DescriptionPost, Receipt } from "./posts.ts";
import { renderDescription } from "./render-description.ts";
import { type PublishTarget, sanitiseOptions } from "./target.ts";

export async function publishDescription(
  target: PublishTarget,
  post: DescriptionPost,
): Promise<Receipt> {
  const body = renderDescription(post, target.number, await sanitiseOptions(target, post));
  const url = await postIssueComment(target, body, descriptionMarker(post.runId));
  return { url, comments: [], leftOut: [] };
}
