import { ClusterOutcome } from "../../contract/api/suggestions.ts";
import type { Install } from "../../install/install.ts";
import { type Decided, latestDecided } from "../decisions/decided.ts";
import { dismissing, promoting } from "./anchors.ts";
import { type Cluster, clustersOf, hasEnoughEvidence, repositoriesOf } from "./clusters.ts";
import { type Complaint, withComplaint } from "./complaint.ts";
import { type Dismissal, readDismissals } from "./dismissals.ts";
import {
  inSkill,
  type PromotedAnchor,
  promotionsInForce,
  readPromotedAnchors,
} from "./promotions.ts";
import { type RuleSkill, skillFinder } from "./team-rules.ts";

const FINDINGS_CLUSTERED = 300;

export type Member = Decided & Complaint;

export interface Surveyed extends Cluster<Member> {
  /** Where its rule would go. */
  skill: RuleSkill;
  promotion: PromotedAnchor | undefined;
  /** The team rule that was made from it. */
  rule: string | null;
  dismissals: Dismissal[];
  /** It has enough evidence and no rule. It may still be dismissed. */
  qualifies: boolean;
}

/** Protected findings are left out, so that no rule is ever suggested against one. */
export async function recentFindings(
  { db }: Install,
  repositoryIds: readonly number[],
  outcome: ClusterOutcome,
): Promise<Member[]> {
  const query = { only: outcome, limit: FINDINGS_CLUSTERED, withProtected: false };
  return (await latestDecided(db, repositoryIds, query)).map(withComplaint);
}

/** Every complaint that these repositories dropped or edited more than once. */
export async function surveyClusters(
  install: Install,
  repositoryIds: readonly number[],
): Promise<Surveyed[]> {
  const { db, variables } = install;
  const findSkill = skillFinder(install);
  const byOutcome = ClusterOutcome.options.map(async (outcome) =>
    clustersOf(outcome, await recentFindings(install, repositoryIds, outcome)),
  );
  const repeated = (await Promise.all(byOutcome))
    .flat()
    .filter(({ members }) => members.length > 1);
  if (repeated.length === 0) return [];

  const [dismissed, promoted] = await Promise.all([
    readDismissals(db, repositoryIds),
    promotionsInForce(db, findSkill, repositoryIds).then((all) => readPromotedAnchors(db, all)),
  ]);

  async function survey(cluster: Cluster<Member>): Promise<Surveyed> {
    const repositories = repositoriesOf(cluster.members);
    const [skill, run] = await Promise.all([
      findSkill(repositories),
      findSkill(repositories.slice(0, 1)),
    ]);
    const promotion = promoting(cluster.members, cluster.outcome, inSkill(run, promoted));
    const rule = promotion?.rule ?? null;
    const qualifies = rule === null && hasEnoughEvidence(cluster, variables.RULE_SUGGEST_MIN);
    const dismissals = dismissing(cluster, dismissed);
    return { ...cluster, skill, promotion, rule, dismissals, qualifies };
  }

  /** A rule covers only the repositories whose skill has it, so a promoted cluster parts by skill. */
  async function parts(cluster: Cluster<Member>): Promise<Cluster<Member>[]> {
    const { members, outcome } = cluster;
    if (!promoting(members, outcome, promoted)) return [cluster];
    const skills = await Promise.all(members.map(({ repositoryId }) => findSkill([repositoryId])));
    const bySkill = Map.groupBy(members, (_, index) => skills[index]?.overrideOf);
    return [...bySkill.values()].flatMap((some) => clustersOf(outcome, some));
  }
  return Promise.all((await Promise.all(repeated.map(parts))).flat().map(survey));
}
