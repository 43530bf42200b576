import type { ClusterOutcome, PromotedRule } from "../../../contract/api/suggestions.ts";
import { openSkillTarget } from "../../../guidance/operations/skill-target.ts";
import { addRule } from "../../../guidance/skills/store.ts";
import { tidyRule } from "../../../guidance/skills/team-rules.ts";
import type { Context } from "../../../install/operations/context.ts";
import type { Repository } from "../../../install/repositories/store.ts";
import { commit } from "../../../platform/database.ts";
import { Fault } from "../../../platform/fault.ts";
import { countOf, shorten } from "../../../platform/text/lines.ts";
import type { Evidence } from "../clusters.ts";
import { cachedDraft, type RuleSource } from "../draft-rule.ts";
import { promote, type Promotion } from "../promotions.ts";
import { destinationFinder } from "./destination.ts";

const VERBS = { suggestion: "Accept", teach: "Teach" };

interface Promoting {
  how: Promotion["source"];
  from: RuleSource;
  repositories: readonly Repository[];
  covered: { findings: readonly Evidence[]; outcome: ClusterOutcome | null };
}

/** Adds the rule through quick-add, and records what it covers in the revision's own batch. */
export async function promoteRule(
  context: Context,
  { how, from, repositories, covered }: Promoting,
  input: { text?: string; target?: string; acknowledged: boolean },
): Promise<PromotedRule> {
  const { db, install, actor } = context;
  const destination = await destinationFinder(context)(from.skill, repositories);
  const { target: name, warning } = destination;
  if (input.target && input.target.toLowerCase() !== name.toLowerCase()) {
    throw new Fault("conflict", `target: this rule would go to ${name}, not ${input.target}.`);
  }
  if (warning && !input.acknowledged) {
    throw new Fault("conflict", `acknowledged: ${warning} Nothing was added.`);
  }
  const text = input.text ?? (await cachedDraft(install, from)).draft?.text;
  if (text === undefined) {
    throw new Fault("conflict", "text: there is no draft yet. Draft the rule, or write it here.");
  }

  const rule = tidyRule(text);
  const findings = from.members.length;
  const promotion = {
    rule,
    source: how,
    overrideOf: from.skill.overrideOf,
    findings,
    repositoryIds: repositories.map(({ id }) => id),
    by: actor.account,
    at: Date.now(),
  };
  const audit = context.audit({
    action: "rule.promote",
    subject: name,
    repositoryId: from.skill.overrideOf,
    before: null,
    after: { rule, source: how, findings, acknowledged: warning },
  });
  const { target, byActor } = await openSkillTarget(context, name);
  const { added, revision } = await addRule(install, {
    target,
    text,
    author: byActor.author,
    message: `${VERBS[how]} a rule from ${countOf(findings, "finding")}: ${shorten(rule, 120)}`,
    alongside: (saved) => [
      ...(byActor.alongside?.(saved) ?? []),
      ...promote(db, promotion, covered, true),
      audit,
    ],
  });
  if (!added) await commit(db, promote(db, promotion, covered, false));
  return { rule, added, revision, ...destination };
}
