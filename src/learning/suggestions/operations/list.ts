import { z } from "zod";

import * as api from "../../../contract/api/suggestions.ts";
import { operation } from "../../../install/operations/operation.ts";
import { pageOf, readCursor } from "../../../install/operations/paging.ts";
import { isoTime } from "../../../platform/time.ts";
import { missingKey } from "../../../spend/draft-model.ts";
import { FEWEST_PULL_REQUESTS } from "../clusters.ts";
import { promotionsReaching } from "../promotions.ts";
import { type Surveyed, surveyClusters } from "../survey.ts";
import { skillFinder } from "../team-rules.ts";
import { clusterView, isOpen, openViewer, suggestionViews, type Viewer } from "./view.ts";

const Rank = z.tuple([z.number(), z.string()]);
type Rank = z.infer<typeof Rank>;

/** Negative when `a` comes first: the higher number, then the earlier name. */
function compareRanks(a: Rank, b: Rank): number {
  return b[0] - a[0] || Number(a[1] > b[1]) - Number(a[1] < b[1]);
}

/** These lists are worked out whole, from bounded reads, and cut afterwards. */
function ranked<Row>(
  rows: readonly Row[],
  rankOf: (row: Row) => Rank,
  { cursor, limit }: { cursor?: string; limit: number },
): { rows: Row[]; nextCursor: string | null } {
  const after = readCursor(Rank, cursor);
  const remaining = rows
    .filter((row) => !after || compareRanks(after, rankOf(row)) < 0)
    .sort((a, b) => compareRanks(rankOf(a), rankOf(b)));
  return pageOf(remaining, limit, rankOf);
}

function bySize({ members, signature }: Surveyed): Rank {
  return [members.length, signature];
}

/** `repo` picks among the clusters and does not reshape them, so a signature means one thing. */
async function clustersWithEvidenceFrom(viewer: Viewer, repo?: string): Promise<Surveyed[]> {
  const clusters = await surveyClusters(viewer.install, viewer.repositoryIds);
  if (repo === undefined) return clusters;
  const { id } = await viewer.repository(repo);
  return clusters.filter(({ members }) => members.some(({ repositoryId }) => repositoryId === id));
}

export const listSuggestions = operation(
  api.listSuggestions,
  { scope: "read" },
  async (input, context) => {
    const { install, settings, actor } = context;
    const viewer = await openViewer(context);
    const clusters = await clustersWithEvidenceFrom(viewer, input.repo);
    const lists = {
      open: clusters.filter(isOpen),
      dismissed: clusters.filter((cluster) => cluster.qualifies && !isOpen(cluster)),
    };
    const { rows, nextCursor } = ranked(lists[input.status], bySize, input);
    return {
      suggestions: await Promise.all(rows.map(await suggestionViews(viewer, rows))),
      open: lists.open.length,
      dismissed: lists.dismissed.length,
      minFindings: install.variables.RULE_SUGGEST_MIN,
      minPullRequests: FEWEST_PULL_REQUESTS,
      missingKey: await missingKey(install.env, settings, actor.account.id),
      nextCursor,
    };
  },
);

export const listClusters = operation(
  api.listClusters,
  { scope: "read" },
  async (input, context) => {
    const viewer = await openViewer(context);
    const clusters = await clustersWithEvidenceFrom(viewer, input.repo);
    const { rows, nextCursor } = ranked(clusters, bySize, input);
    return { clusters: rows.map((cluster) => clusterView(viewer, cluster)), nextCursor };
  },
);

export const listPromotions = operation(
  api.listPromotions,
  { scope: "read" },
  async (input, context) => {
    const { db, install, repositories, repositoryIds } = await openViewer(context, input.repo);
    const visible = await promotionsReaching(db, skillFinder(install), repositoryIds);
    const { rows, nextCursor } = ranked(visible, ({ at, id }) => [at, id], input);
    const rules = rows.map((promotion) => {
      const owner = repositories.find(({ id }) => id === promotion.overrideOf);
      const target = owner ? `repo:${owner.name}` : "team";
      return { ...promotion, target, at: isoTime(promotion.at) };
    });
    return { count: visible.length, rules, nextCursor };
  },
);
