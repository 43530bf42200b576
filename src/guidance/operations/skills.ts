import * as api from "../../contract/api/skills.ts";
import type { Requirement } from "../../install/access/actor.ts";
import type { Context } from "../../install/operations/context.ts";
import { operation } from "../../install/operations/operation.ts";
import type { Draft, Revision } from "../revisions.ts";
import * as resolver from "../skills/resolver.ts";
import { SHIPPED_TEAM_DEFAULT } from "../skills/shipped.ts";
import * as store from "../skills/store.ts";
import { teamRulesOf } from "../skills/team-rules.ts";
import { compareRevision, historyOf, requireRevision, summaryOf } from "./history.ts";
import { openSkillTarget } from "./skill-target.ts";

const READ: Requirement = { scope: "read" };
const WRITE: Requirement = { scope: "repos:write", person: true };

function viewOf(target: string, current: Revision | null): api.Skill {
  return {
    target,
    markdown: current?.markdown ?? null,
    revision: current?.revision ?? null,
    saved: current && summaryOf(current),
    teamRules: teamRulesOf(current?.markdown ?? ""),
  };
}

async function save(
  context: Context,
  input: { target: string; revision: number | null },
  content: Pick<Draft, "markdown" | "message">,
): Promise<api.Skill> {
  const { target, name, byActor } = await openSkillTarget(context, input.target);
  const draft = { ...content, ...byActor };
  return viewOf(name, await store.saveSkill(context.install, target, input.revision, draft));
}

export const getSkill = operation(api.getSkill, READ, async (input, context) => {
  const { target, name } = await openSkillTarget(context, input.target);
  return viewOf(name, await store.readSkill(context.install, target));
});

export const saveSkill = operation(api.saveSkill, WRITE, (input, context) =>
  save(context, input, { markdown: input.markdown, message: input.message || "Edit" }),
);

export const clearSkill = operation(api.clearSkill, WRITE, (input, context) =>
  save(context, input, { markdown: null, message: "Clear" }),
);

export const restoreBuiltInSkill = operation(api.restoreBuiltInSkill, WRITE, (input, context) =>
  save(context, input, { markdown: SHIPPED_TEAM_DEFAULT, message: "Restore built-in" }),
);

export const restoreSkillRevision = operation(
  api.restoreSkillRevision,
  WRITE,
  async (input, context) => {
    const { target } = await openSkillTarget(context, input.target);
    const { markdown } = await requireRevision(context, target, input.restore);
    return save(context, input, { markdown, message: `Restore revision ${input.restore}` });
  },
);

export const listSkillRevisions = operation(api.listSkillRevisions, READ, async (input, context) =>
  historyOf(context, (await openSkillTarget(context, input.target)).target, input),
);

export const getSkillRevision = operation(api.getSkillRevision, READ, async (input, context) =>
  compareRevision(context, (await openSkillTarget(context, input.target)).target, input),
);

export const addSkillRule = operation(api.addSkillRule, WRITE, async (input, context) => {
  const { target, byActor } = await openSkillTarget(context, input.target);
  return store.addRule(context.install, { target, text: input.text, ...byActor });
});

export const getSkillSelector = operation(api.getSkillSelector, READ, async (_, { db, actor }) => ({
  selector: await store.readSelector(db, actor.account.id),
}));

export const setSkillSelector = operation(
  api.setSkillSelector,
  WRITE,
  async ({ selector }, { db, actor }) => {
    await store.setSelector(db, actor.account.id, selector);
    return { selector };
  },
);

export const resolveSkill = operation(api.resolveSkill, READ, async ({ repo }, context) => {
  const { install, actor } = context;
  const question = { repository: repo ? await context.repository(repo) : null, authorId: null };
  const [automatic, asked] = await Promise.all([
    resolver.resolveSkill(install, { ...question, askedById: null }),
    resolver.resolveSkill(install, { ...question, askedById: actor.account.id }),
  ]);
  return { automatic: automatic.skill, whenYouAsk: asked.skill };
});
