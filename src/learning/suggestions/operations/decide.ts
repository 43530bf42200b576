import * as api from "../../../contract/api/suggestions.ts";
import { tidyRule } from "../../../guidance/skills/team-rules.ts";
import type { Requirement } from "../../../install/access/actor.ts";
import type { Context } from "../../../install/operations/context.ts";
import { operation } from "../../../install/operations/operation.ts";
import { commit, type Statement } from "../../../platform/database.ts";
import { Fault } from "../../../platform/fault.ts";
import { repositoriesOf } from "../clusters.ts";
import { dismiss, restore } from "../dismissals.ts";
import { draftRule } from "../draft-rule.ts";
import { type Surveyed, surveyClusters } from "../survey.ts";
import { promoteRule } from "./promote.ts";
import { openViewer, sourcesOf, suggestionViews, type Viewer } from "./view.ts";

const TRIAGE: Requirement = { scope: "reviews:write" };

const MISSING = "signature: no such suggestion. Its evidence may have changed; list them again.";

async function findCluster(viewer: Viewer, signature: string): Promise<Surveyed> {
  const clusters = await surveyClusters(viewer.install, viewer.repositoryIds);
  const cluster = clusters.find(({ signatures }) => signatures.includes(signature));
  if (!cluster) throw new Fault("not_found", MISSING);
  return cluster;
}

async function openCluster(
  context: Context,
  signature: string,
): Promise<{ viewer: Viewer; cluster: Surveyed }> {
  const viewer = await openViewer(context);
  const cluster = await findCluster(viewer, signature);
  // A list may go by an old answer about permission. A write asks again.
  for (const id of repositoriesOf(cluster.members)) await context.repositoryById(id, MISSING);
  return { viewer, cluster };
}

function requireSuggested({ qualifies, rule }: Surveyed): void {
  if (rule !== null) throw new Fault("conflict", `This is already a rule: ${rule}`);
  if (!qualifies) throw new Fault("not_found", MISSING);
}

async function viewOf(viewer: Viewer, cluster: Surveyed): Promise<api.Suggestion> {
  return (await suggestionViews(viewer, [cluster]))(cluster);
}

function audited(
  context: Context,
  cluster: Surveyed,
  dismissed: boolean,
  note?: string,
): Statement {
  const [first, ...others] = repositoriesOf(cluster.members);
  return context.audit({
    action: dismissed ? "suggestion.dismiss" : "suggestion.restore",
    subject: cluster.typical.gist,
    repositoryId: others.length === 0 ? first : null,
    before: { dismissed: !dismissed },
    after: { dismissed, note },
  });
}

export const draftSuggestion = operation(api.draftSuggestion, TRIAGE, async (input, context) => {
  const { install, settings, actor } = context;
  const { viewer, cluster } = await openCluster(context, input.signature);
  requireSuggested(cluster);
  const aim = cluster.outcome === "dropped" ? "avoid" : "reword";
  await draftRule(install, cluster, { ...input, aim, settings, askedBy: actor.account });
  return viewOf(viewer, cluster);
});

export const acceptSuggestion = operation(
  api.acceptSuggestion,
  { scope: "repos:write", person: true },
  async (input, context) => {
    const { viewer, cluster } = await openCluster(context, input.signature);
    const { promotion, skill, members, outcome } = cluster;
    const repeats =
      promotion?.overrideOf === skill.overrideOf &&
      (input.text === undefined || tidyRule(input.text) === promotion.rule);
    if (!repeats) requireSuggested(cluster);
    return promoteRule(
      context,
      {
        how: "suggestion",
        from: cluster,
        repositories: sourcesOf(viewer, cluster),
        covered: { findings: members, outcome },
      },
      repeats ? { ...input, text: promotion.rule } : input,
    );
  },
);

export const dismissSuggestion = operation(
  api.dismissSuggestion,
  TRIAGE,
  async ({ signature, text }, context) => {
    const { db, actor } = context;
    const { viewer, cluster } = await openCluster(context, signature);
    requireSuggested(cluster);
    if (cluster.dismissals.length > 0) return viewOf(viewer, cluster);
    const anchors = dismiss(db, cluster, { by: actor.account, note: text || null });
    await commit(db, [...anchors, audited(context, cluster, true, text)]);
    return viewOf(viewer, await findCluster(viewer, signature));
  },
);

export const restoreSuggestion = operation(
  api.restoreSuggestion,
  TRIAGE,
  async ({ signature, text }, context) => {
    const { viewer, cluster } = await openCluster(context, signature);
    if (cluster.dismissals.length > 0) {
      const undo = restore(context.db, cluster.dismissals, repositoriesOf(cluster.dismissals));
      await commit(context.db, [undo, audited(context, cluster, false, text)]);
    }
    return viewOf(viewer, { ...cluster, dismissals: [] });
  },
);
