import { covers, namesOf } from "../../platform/text/path-scope.ts";
import type { PullKey } from "../../pulls/run-message.ts";
import type { Learning } from "./learning.ts";
import { isClearlyBefore, isSamePull } from "./lifecycle.ts";

/** Distilled learnings are not counted: distillation keeps their number small itself. */
export const MAX_APPLIED = 10;

export interface ReviewedPull extends PullKey {
  openedAt: number;
}

/** Null stands for a pull request that has yet to be opened. */
export function isMeantFor(learning: Learning, pull: ReviewedPull | null): boolean {
  const isSource = pull !== null && isSamePull(learning.added?.pull, pull);
  if (learning.level === "pull_request") return isSource;
  if (pull === null || learning.state === "candidate") return true;
  const wasKnown = pull.repositoryId === learning.origins[0] && pull.number <= learning.newestPull;
  return !isSource && !wasKnown && !isClearlyBefore(pull.openedAt, learning.createdAt);
}

function mostSpecificFirst(a: Learning, b: Learning): number {
  return (
    Number(b.level === "pull_request") - Number(a.level === "pull_request") ||
    namesOf(b.scope).length - namesOf(a.scope).length ||
    Number(a.level === "install") - Number(b.level === "install") ||
    b.id - a.id
  );
}

/** Of learnings that have not lapsed, those that a review applies and the candidates it lists. */
export function chooseLearnings(
  live: readonly Learning[],
  pull: ReviewedPull | null,
  paths: readonly string[],
): { applied: Learning[]; crowdedOut: Learning[]; candidates: Learning[] } {
  const relevant = live
    .filter((learning) => isMeantFor(learning, pull))
    .filter(({ scope }) => scope === null || paths.some((path) => covers(scope, path)))
    .sort(mostSpecificFirst);
  const active = relevant.filter(({ state }) => state === "active");
  const crowdedOut = active.filter(({ source }) => source !== "distilled").slice(MAX_APPLIED);
  return {
    applied: active.filter((learning) => !crowdedOut.includes(learning)),
    crowdedOut,
    // One that failed its trial waits for more decisions, and asks nothing of a review's readers.
    candidates: relevant.filter(
      ({ state, source, proposal }) =>
        state === "candidate" && (proposal || source !== "distilled"),
    ),
  };
}
