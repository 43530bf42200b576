import { eq } from "drizzle-orm";

import { MAX_SKILL_CHARS, type SkillSelector } from "../../contract/guidance.ts";
import { untilUncontended } from "../../platform/contention.ts";
import type { Database } from "../../platform/database.ts";
import { Fault } from "../../platform/fault.ts";
import { cleanText, countOf, shorten } from "../../platform/text/lines.ts";
import { outlineOf } from "../outline.ts";
import {
  appendRevision,
  type Draft,
  listRevisions,
  readRevision,
  type Revision,
  saveEdit,
  type Stores,
} from "../revisions.ts";
import { skillSelectors } from "../tables.ts";
import { BUILT_IN_SKILL, SHIPPED_TEAM_DEFAULT } from "./shipped.ts";
import { teamRulesOf, tidyRule, withTeamRule } from "./team-rules.ts";

/** A tier, by the name that its history is stored under. The numbers are GitHub's ids. */
export type SkillTarget = "team" | `own:${number}` | `repo:${number}`;

function checkedSkill(markdown: string): string {
  const text = cleanText(markdown).replaceAll("\r", "\n");
  if (text.trim() === "") throw new Fault("invalid", "A skill cannot be blank.");
  if (text.length <= MAX_SKILL_CHARS) return text;
  const limit = countOf(MAX_SKILL_CHARS, "character");
  throw new Fault("invalid", `A skill holds at most ${limit}; this one would hold ${text.length}.`);
}

/** The tier's current revision. The team default is seeded on first use. */
export async function readSkill(stores: Stores, target: SkillTarget): Promise<Revision | null> {
  const current = await readRevision(stores, target);
  if (current || target !== "team") return current;
  const seed = { markdown: SHIPPED_TEAM_DEFAULT, author: null, message: "Start from the built-in" };
  return (await appendRevision(stores, target, null, seed)) ?? readRevision(stores, target);
}

export async function saveSkill(
  stores: Stores,
  target: SkillTarget,
  editedFrom: number | null,
  draft: Draft,
): Promise<Revision> {
  const markdown = draft.markdown === null ? null : checkedSkill(draft.markdown);
  // Seeds first, so that the history of the team default always starts with the shipped text.
  if (target === "team") await readSkill(stores, target);
  return saveEdit(stores, target, editedFrom, { ...draft, markdown });
}

export async function hasOverride(db: Database, repositoryId: number): Promise<boolean> {
  const [current] = await listRevisions(db, `repo:${repositoryId}`, { limit: 1 });
  return current !== undefined && !current.cleared;
}

export async function listTeamRules(stores: Stores, target: SkillTarget): Promise<string[]> {
  return teamRulesOf((await readSkill(stores, target))?.markdown ?? "");
}

export interface RuleRequest extends Pick<Draft, "author" | "alongside"> {
  target: SkillTarget;
  text: string;
  message?: string;
}

export interface AddedRule {
  /** As tidied. */
  rule: string;
  /** False if the skill had it already. Then no revision is made, and `alongside` does not run. */
  added: boolean;
  revision: number | null;
  markdown: string;
}

/** The one way to add a rule to a skill. It never conflicts: it applies to whatever is current. */
export async function addRule(stores: Stores, request: RuleRequest): Promise<AddedRule> {
  const { target, author, alongside } = request;
  const rule = tidyRule(request.text);
  if (rule === "") throw new Fault("invalid", "text: a rule needs some words.");
  const message = request.message ?? `Add rule: ${shorten(rule, 120)}`;

  return untilUncontended(async () => {
    const current = await readSkill(stores, target);
    const parent = current?.revision ?? null;
    // An empty tier starts from the skill that it replaces: one rule alone is no procedure.
    const before =
      current?.markdown ?? (await readSkill(stores, "team"))?.markdown ?? BUILT_IN_SKILL.markdown;
    const { unclosed } = outlineOf(before);
    const after = withTeamRule(before, rule);
    if (after === null) return { rule, added: false, revision: parent, markdown: before };
    if (unclosed && withTeamRule(after, rule) !== null) {
      const problem = `The ${unclosed.what} on line ${unclosed.line} of the skill is never closed`;
      throw new Fault("invalid", `${problem}, so a rule cannot be added below it.`);
    }
    const draft = { markdown: checkedSkill(after), author, message, alongside };
    const saved = await appendRevision(stores, target, parent, draft);
    return saved && { rule, added: true, revision: saved.revision, markdown: after };
  });
}

export async function readSelector(db: Database, userId: number): Promise<SkillSelector> {
  const row = await db.select().from(skillSelectors).where(eq(skillSelectors.userId, userId)).get();
  return row?.selector ?? "team";
}

export async function setSelector(
  db: Database,
  userId: number,
  selector: SkillSelector,
): Promise<void> {
  await db
    .insert(skillSelectors)
    .values({ userId, selector })
    .onConflictDoUpdate({ target: skillSelectors.userId, set: { selector } });
}
