import { stemmer } from "stemmer";

import type { Stores } from "../../guidance/revisions.ts";
import { hasOverride, listTeamRules } from "../../guidance/skills/store.ts";
import { tidyRule } from "../../guidance/skills/team-rules.ts";

/** The skill that a rule goes to. */
export interface RuleSkill {
  /** The repository whose override it is. Null for the team default. */
  overrideOf: number | null;
  rules: string[];
}

/** The one repository's override if it has one, else the team default. */
export type SkillFinder = (repositoryIds: readonly number[]) => Promise<RuleSkill>;

/** Reads each skill once, so open one for each request. */
export function skillFinder(stores: Stores): SkillFinder {
  const known = new Map<number | null, Promise<RuleSkill>>();

  async function read(id: number | null): Promise<RuleSkill> {
    if (id !== null && !(await hasOverride(stores.db, id))) return find([]);
    const rules = await listTeamRules(stores, id === null ? "team" : `repo:${id}`);
    return { overrideOf: id, rules };
  }

  function find([first, ...others]: readonly number[]): Promise<RuleSkill> {
    const id = first !== undefined && others.length === 0 ? first : null;
    const skill = known.get(id) ?? read(id);
    known.set(id, skill);
    return skill;
  }

  return find;
}

const FILLERS = new Set(["a", "an", "the", "any", "all", "please", "ever", "at"]);

function wordsOf(rule: string): string {
  const plain = tidyRule(rule)
    .toLowerCase()
    .replace(/\b(?:do not|don['’]t)\b/gu, "never");
  const words = plain.match(/[\p{L}\p{N}]+/gu) ?? [];
  return words
    .filter((word) => !FILLERS.has(word))
    .map(stemmer)
    .join(" ");
}

/**
 * The skill's present wording of a rule. Undefined if it is gone. One word can turn a rule into its
 * opposite, so only case, punctuation, word endings and fillers may differ.
 */
export function currentWording({ rules }: RuleSkill, rule: string): string | undefined {
  if (rules.some((text) => tidyRule(text) === rule)) return rule;
  const words = wordsOf(rule);
  return rules.find((text) => wordsOf(text) === words);
}
