import { desc, type SQL, sql, type SQLWrapper } from "drizzle-orm";

import type { ClusterOutcome } from "../../contract/api/suggestions.ts";
import type { Stores } from "../../guidance/revisions.ts";
import { type Database, inList, type Statement } from "../../platform/database.ts";
import { digest } from "../../platform/text/digest.ts";
import { type Anchor, anchorRows, ANCHORS_READ } from "./anchors.ts";
import type { Evidence } from "./clusters.ts";
import { withComplaint } from "./complaint.ts";
import { promotedFindings, promotions } from "./tables.ts";
import { currentWording, type RuleSkill, skillFinder, type SkillFinder } from "./team-rules.ts";

/** Given a column of finding ids, the condition that no rule covers that finding's decisions. */
export type Uncovered = (findingId: SQLWrapper) => SQL | undefined;

/**
 * For the reviews of one repository, or with null for any that runs the team default. Only a rule
 * in the skill that they run covers anything, so deleting one brings its decisions back.
 */
export async function uncoveredByRules(
  stores: Stores,
  repositoryId: number | null,
): Promise<Uncovered> {
  const all = await stores.db.select().from(promotions);
  if (all.length === 0) return () => undefined;
  const skill = await skillFinder(stores)(repositoryId === null ? [] : [repositoryId]);
  const inForce = all.filter(({ rule }) => currentWording(skill, rule)).map(({ id }) => id);
  // The unary plus keeps SQLite from probing the key once for every rule.
  const isInForce = inList(sql`+${promotedFindings.promotionId}`, inForce);
  return (findingId) =>
    sql`not exists (select 1 from ${promotedFindings} where ${promotedFindings.findingId} = ${findingId} and ${isInForce})`;
}

export type Promotion = typeof promotions.$inferSelect;
export type PromotedAnchor = Anchor & Pick<Promotion, "rule" | "overrideOf">;

/**
 * The promotions whose rule is still in its skill, newest first. An override's promotions are
 * left out unless its repository is among `repositoryIds`.
 */
export async function promotionsInForce(
  db: Database,
  findSkill: SkillFinder,
  repositoryIds: readonly number[],
): Promise<Promotion[]> {
  const all = await db.select().from(promotions).orderBy(desc(promotions.at), desc(promotions.id));
  const checked = all.map(async (promotion) => {
    const { overrideOf } = promotion;
    if (overrideOf !== null && !repositoryIds.includes(overrideOf)) return [];
    const skill = await findSkill(overrideOf === null ? [] : [overrideOf]);
    const rule = skill.overrideOf === overrideOf && currentWording(skill, promotion.rule);
    return rule ? [{ ...promotion, rule }] : [];
  });
  return (await Promise.all(checked)).flat();
}

export async function readPromotedAnchors(
  db: Database,
  inForce: readonly Promotion[],
): Promise<PromotedAnchor[]> {
  if (inForce.length === 0) return [];
  const byId = new Map(inForce.map((promotion) => [promotion.id, promotion]));
  const rows = await db
    .select()
    .from(promotedFindings)
    .orderBy(desc(promotedFindings.at))
    .limit(ANCHORS_READ);
  return rows.flatMap((row) => {
    const promotion = byId.get(row.promotionId);
    if (!promotion) return [];
    return [{ ...withComplaint(row), rule: promotion.rule, overrideOf: promotion.overrideOf }];
  });
}

/** Those whose rule a review with this skill is given. */
export function inSkill<Ruled extends { rule: string }>(
  skill: RuleSkill,
  all: readonly Ruled[],
): Ruled[] {
  const rules = [...new Set(all.map(({ rule }) => rule))];
  const present = new Set(rules.filter((rule) => currentWording(skill, rule)));
  return all.filter(({ rule }) => present.has(rule));
}

/** Of the promotions in force, those that came from one of these repositories and reach it. */
export async function promotionsReaching(
  db: Database,
  findSkill: SkillFinder,
  repositoryIds: readonly number[],
): Promise<Promotion[]> {
  const inForce = await promotionsInForce(db, findSkill, repositoryIds);
  const sources = repositoryIds.filter((id) =>
    inForce.some((each) => each.repositoryIds.includes(id)),
  );
  const reaching = await Promise.all(
    sources.map(async (id) =>
      inSkill(await findSkill([id]), inForce).filter((each) => each.repositoryIds.includes(id)),
    ),
  );
  return inForce.filter((promotion) => reaching.some((some) => some.includes(promotion)));
}

/** One rule in one skill is one promotion. Unless the rule `isNew` there, it keeps its credit. */
export function promote(
  db: Database,
  promotion: Omit<Promotion, "id">,
  covered: { findings: readonly Evidence[]; outcome: ClusterOutcome | null },
  isNew: boolean,
): Statement[] {
  const id = digest(String(promotion.overrideOf), promotion.rule.toLowerCase());
  const insert = db.insert(promotions).values({ id, ...promotion });
  const shared = { promotionId: id, outcome: covered.outcome, at: promotion.at };
  return [
    isNew
      ? insert.onConflictDoUpdate({ target: promotions.id, set: promotion })
      : insert.onConflictDoNothing(),
    ...anchorRows(covered.findings, shared).map((rows) =>
      db.insert(promotedFindings).values(rows).onConflictDoNothing(),
    ),
  ];
}
