import type { Stores } from "../../guidance/revisions.ts";
import { hasOverride, listTeamRules } from "../../guidance/skills/store.ts";
import { tidyRule } from "../../guidance/skills/team-rules.ts";
import { shareWords } from "../../platform/text/similarity.ts";
import { significantWords } from "../../platform/text/tokenizer.ts";
import { NEARLY_THE_SAME, type Words } from "./complaint.ts";

export interface TeamRule {
  text: string;
  words: Words;
}

/** The skill that a rule goes to. */
export interface RuleSkill {
  /** The repository whose override it is. Null for the team default. */
  overrideOf: number | null;
  rules: TeamRule[];
}

/** The one repository's override if it has one, else the team default. */
export type SkillFinder = (repositoryIds: readonly number[]) => Promise<RuleSkill>;

/** Reads each skill once, so open one for each request. */
export function skillFinder(stores: Stores): SkillFinder {
  const known = new Map<number | null, Promise<RuleSkill>>();

  async function read(id: number | null): Promise<RuleSkill> {
    if (id !== null && !(await hasOverride(stores.db, id))) return find([]);
    const rules = await listTeamRules(stores, id === null ? "team" : `repo:${id}`);
    return {
      overrideOf: id,
      rules: rules.map((text) => ({ text, words: significantWords(text) })),
    };
  }

  function find([first, ...others]: readonly number[]): Promise<RuleSkill> {
    const id = first !== undefined && others.length === 0 ? first : null;
    const skill = known.get(id) ?? read(id);
    known.set(id, skill);
    return skill;
  }

  return find;
}

/** The skill's present wording of a rule, which may have been touched up. Undefined if it is gone. */
export function currentWording({ rules }: RuleSkill, rule: string): string | undefined {
  if (rules.some(({ text }) => tidyRule(text) === rule)) return rule;
  const words = significantWords(rule);
  return rules.find((other) => shareWords(words, other.words, NEARLY_THE_SAME))?.text;
}

/** A rule, whoever wrote it, that resembles at least half of these findings. */
export function coveringRule(
  { rules }: RuleSkill,
  findings: readonly { words: Words }[],
): string | undefined {
  return rules.find((rule) => {
    const covered = findings.filter(({ words }) => shareWords(words, rule.words));
    return 2 * covered.length >= findings.length;
  })?.text;
}
