import { postIssueComment } from "./issue-comment.ts";
import { noticeMarker } from "./markers.ts";
import { sanitise } from "./sanitise.ts";
import { type PublishTarget, sanitiseOptions } from "./target.ts";

/** A short comment, such as why there is no review. Each key is said once on a pull request. */
export async function publishNotice(
  target: PublishTarget,
  { key, text }: { key: string; text: string },
): Promise<void> {
  const body = sanitise(text, await sanitiseOptions(target, text));
  // Another run may have posted this key, so the marker is always looked for.
  await postIssueComment({ ...target, isRetry: true }, body, noticeMarker(key));
}
