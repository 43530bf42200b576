import { branchTip, defaultBranch } from "../../github/branches.ts";
import { githubCode } from "../../github/code-source.ts";
import type { Head, PullScope } from "../../pulls/scope.ts";
import { INSTALL_LEVEL, type Learning } from "../learnings/learning.ts";
import { activeLearnings } from "../learnings/queries.ts";
import { suspendLearning } from "../learnings/store.ts";
import { staleCheck } from "./stale.ts";

/** One repository's merge says nothing of a learning that other repositories taught. */
async function learnedHere({ install, repositoryId }: PullScope): Promise<Learning[]> {
  const [own, installWide] = await Promise.all([
    activeLearnings(install.db, repositoryId),
    activeLearnings(install.db, INSTALL_LEVEL),
  ]);
  return [
    ...own.filter(({ level }) => level === "repository"),
    ...installWide.filter(({ origins }) => origins.length === 1 && origins[0] === repositoryId),
  ];
}

/** What was added or confirmed after `mergedAt` was said knowing of the merge. */
export async function suspendStale(
  scope: PullScope,
  { pull: { baseRef }, files }: Head,
  mergedAt: number,
): Promise<void> {
  const { install, client, repositoryId, number } = scope;
  const learnings = (await learnedHere(scope)).filter(
    ({ confirmation, createdAt }) => (confirmation?.at ?? createdAt) <= mergedAt,
  );
  // What is merged into a side branch is still there for everyone else.
  if (learnings.length === 0 || baseRef !== (await defaultBranch(client))) return;
  const whyStale = staleCheck(files, githubCode(client, await branchTip(client, baseRef)));
  for (const learning of learnings) {
    const cause = await whyStale(learning);
    if (cause === null) continue;
    const reason = `Pull request ${number} ${cause}.`;
    await suspendLearning(install.db, learning.id, { reason, key: `${repositoryId}#${number}` });
    scope.log.info("learning.suspended", { learning: learning.id });
  }
}
