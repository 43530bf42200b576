import { countOf } from "../../platform/text/lines.ts";
import { namesSeveral } from "../../platform/text/path-scope.ts";
import { chooseLearnings, isMeantFor, MAX_APPLIED, type ReviewedPull } from "./applying.ts";
import { type Learning, statusOf } from "./learning.ts";

const PULLS_NAMED = 10;

function onOpenPulls(learning: Learning, open: readonly ReviewedPull[]): string[] {
  const passed = open.filter((pull) => !isMeantFor(learning, pull));
  if (learning.level === "pull_request" || passed.length === 0) return [];
  const here = passed.every(({ repositoryId }) => repositoryId === passed[0]?.repositoryId);
  const names = passed.slice(0, PULLS_NAMED).map(({ number }) => `#${number}`);
  const which =
    here && passed.length <= PULLS_NAMED
      ? names.join(", ")
      : countOf(passed.length, "pull request");
  return [`It applies only to pull requests opened after it was added, so not to ${which}.`];
}

function byCrowding(learning: Learning, rivals: readonly Learning[]): string[] {
  const isOut = (paths: string[]): boolean =>
    chooseLearnings(rivals, null, paths).crowdedOut.some(({ id }) => id === learning.id);
  const limit = `A review applies ${MAX_APPLIED} learnings, the most specific and newest first.`;
  if (isOut([learning.scope ?? ""])) {
    return [`${limit} No review has room for this one: turn some others off, or make it a rule.`];
  }
  return isOut(rivals.map(({ scope }) => scope ?? ""))
    ? [`${limit} A change that touches many scopes has no room for this one.`]
    : [];
}

/**
 * Why reviews leave out a learning that is active, as sentences. `live` and `open` are the
 * learnings and open pull requests of the repositories in question.
 */
export function whyLeftOut(
  learning: Learning,
  live: readonly Learning[],
  open: readonly ReviewedPull[],
): string[] {
  if (statusOf(learning, Date.now()) !== "active") return [];
  const { level, repositoryId, scope } = learning;
  const rivals = live.filter(
    (other) => other.level === "install" || other.repositoryId === repositoryId,
  );
  const reached = open.filter((pull) => level === "install" || pull.repositoryId === repositoryId);
  return [
    ...(scope !== null && namesSeveral(scope)
      ? [
          "Its scope lists several paths, and is read as one. Keep one, and add a learning for each other.",
        ]
      : []),
    ...byCrowding(learning, rivals),
    ...onOpenPulls(learning, reached),
  ];
}
