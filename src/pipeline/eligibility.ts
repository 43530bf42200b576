import type { Cause } from "../contract/vocabulary.ts";
import type { Pull } from "../github/pulls.ts";
import { isTrusted } from "../install/access/trust.ts";
import { pauseOf } from "../pulls/pause.ts";
import type { PullScope } from "../pulls/scope.ts";

export function isAskedFor(cause: Cause): boolean {
  return cause === "mention" || cause === "request";
}

/** Why this trigger starts no run, given the pull request as it is now. Null if it does. */
export async function objectionTo(
  scope: PullScope,
  cause: Cause,
  pull: Pull,
): Promise<string | null> {
  const { install, client, settings, repositorySettings } = scope;
  if (repositorySettings.mode === "off") return "The repository's mode is off.";
  if (isAskedFor(cause)) return null;
  if (pull.state !== "open") return `The pull request is ${pull.state}.`;
  const pause = await pauseOf(install.db, scope);
  if (pause) return `${pause.authorLogin} paused its reviews.`;
  if (pull.isDraft) return "The pull request is a draft.";
  if (cause === "push" && !repositorySettings.reviewPushes) return "reviewPushes is off.";

  const skipLabels = new Set(repositorySettings.skipLabels.map((label) => label.toLowerCase()));
  const label = pull.labels.find((name) => skipLabels.has(name.toLowerCase()));
  if (label) return `The pull request has the label ${label}.`;

  const { access } = settings;
  if (access.review_authors.includes(pull.author.id)) return null;
  return (await isTrusted(client, access, pull.author)) ? null : "Its author is not trusted.";
}
