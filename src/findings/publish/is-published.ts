import type { Verb } from "../../contract/vocabulary.ts";
import { findIssueComment } from "./issue-comment.ts";
import { descriptionMarker, reviewMarker } from "./markers.ts";
import { findSubmitted, ownReviews } from "./pull-reviews.ts";
import type { PublishTarget } from "./target.ts";

/** Whether GitHub has a run's post. */
export async function isPublished(
  target: PublishTarget,
  run: { id: string; verb: Verb },
): Promise<boolean> {
  const marker = run.verb === "describe" ? descriptionMarker(run.id) : reviewMarker(run.id);
  const post =
    run.verb === "review" && target.style === "inline"
      ? findSubmitted(await ownReviews(target), marker)
      : await findIssueComment(target, marker);
  return post !== undefined;
}
