import * as api from "../../../contract/api/learnings.ts";
import { DEFAULT_BLOCK_ON, type Severity } from "../../../contract/vocabulary.ts";
import type { Context } from "../../../install/operations/context.ts";
import { operation } from "../../../install/operations/operation.ts";
import { blockingSeverities } from "../../distil/team.ts";
import { promptMemory, type ReviewMemory } from "../../recall/prompt-memory.ts";
import { loadMemory } from "../../recall/recall.ts";
import { WINDOW, windowBlock } from "../../recall/window.ts";
import { type Reach, reachOf } from "./reach.ts";
import { viewLearnings } from "./view.ts";

/** What a new pull request that changes `paths` would be reviewed with. */
export function loadMemoryFor(
  { install }: Context,
  { repository, sourceIds }: Reach,
  paths: readonly string[],
): Promise<ReviewMemory> {
  return loadMemory(install, {
    repositoryId: repository.id,
    sources: sourceIds,
    paths,
    pull: null,
  });
}

/** The page is still of use while GitHub cannot be asked for the policy. */
function blockOnOf({ install, settings }: Context, { repository }: Reach): Promise<Severity[]> {
  return blockingSeverities({ install, settings, repository }).catch((error: unknown) => {
    install.log.error("recall.policy_unread", error);
    return [...DEFAULT_BLOCK_ON];
  });
}

export const getRecall = operation(api.getRecall, { scope: "read" }, async (input, context) => {
  const reach = await reachOf(context, input.repo);
  const memory = await loadMemoryFor(context, reach, input.paths.filter(Boolean));
  const { window, applied } = memory;
  return {
    dropped: { limit: WINDOW.dropped, shown: window.dropped.length },
    edited: { limit: WINDOW.edited, shown: window.edited.length },
    ratedUp: { limit: WINDOW.ratedUp, shown: window.ratedUp.length },
    block: windowBlock(window, reach.repository.id),
    memory: promptMemory(memory, applied.length > 0 ? await blockOnOf(context, reach) : []),
    learnings: await viewLearnings(
      context,
      { visible: reach.sources, home: reach.repository },
      applied,
    ),
    isPartial: reach.isPartial,
  };
});
