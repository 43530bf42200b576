import { deletePendingReview, type Review } from "../../github/posts.ts";
import { findMarked, type PublishTarget } from "./target.ts";

/** Nobody else can see a pending review, so it does not count as posted. */
export function findSubmitted(reviews: readonly Review[], marker: string): Review | undefined {
  const submitted = reviews.filter((review) => review.state !== "PENDING");
  return findMarked(submitted, marker);
}

/** While the App has a pending review, GitHub refuses its others. Says whether there was one. */
export async function discardPending(
  target: PublishTarget,
  reviews: readonly Review[],
): Promise<boolean> {
  const pending = reviews.find((review) => review.state === "PENDING");
  // A person's pending review is their own unsent work.
  if (!pending?.user?.login.endsWith("[bot]")) return false;
  await target.beforeWrite();
  await deletePendingReview(target, pending);
  return true;
}
