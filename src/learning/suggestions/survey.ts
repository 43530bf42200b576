import { ClusterOutcome } from "../../contract/api/suggestions.ts";
import type { Install } from "../../install/install.ts";
import { type Decided, latestDecided } from "../decisions/decided.ts";
import { dismissing, promoting } from "./anchors.ts";
import { type Cluster, clustersOf, hasEnoughEvidence, repositoriesOf } from "./clusters.ts";
import { type Complaint, withComplaint } from "./complaint.ts";
import { type Dismissal, readDismissals } from "./dismissals.ts";
import { type PromotedAnchor, promotionsInForce, readPromotedAnchors } from "./promotions.ts";
import { coveringRule, type RuleSkill, skillFinder } from "./team-rules.ts";

const FINDINGS_CLUSTERED = 300;

export type Member = Decided & Complaint;

export interface Surveyed extends Cluster<Member> {
  /** Where its rule would go. */
  skill: RuleSkill;
  promotion: PromotedAnchor | undefined;
  /** The team rule that covers it, promoted or written by hand. */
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
    const skill = await findSkill(repositoriesOf(cluster.members));
    const promotion = promoting(cluster.members, cluster.outcome, promoted);
    const rule = promotion?.rule ?? coveringRule(skill, cluster.members) ?? null;
    const qualifies = rule === null && hasEnoughEvidence(cluster, variables.RULE_SUGGEST_MIN);
    const dismissals = dismissing(cluster, dismissed);
    return { ...cluster, skill, promotion, rule, dismissals, qualifies };
  }
  return Promise.all(repeated.map(survey));
}
