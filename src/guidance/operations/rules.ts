import * as api from "../../contract/api/knowledge.ts";
import type { Rule, RuleContent } from "../../contract/guidance.ts";
import { authorize } from "../../install/access/actor.ts";
import type { Context } from "../../install/operations/context.ts";
import { operation } from "../../install/operations/operation.ts";
import { Fault } from "../../platform/fault.ts";
import {
  cleanRule,
  type Entries,
  isSameRule,
  noteProblem,
  ruleProblem,
} from "../knowledge/entries.ts";
import {
  changeKnowledge,
  INSTALL_WIDE,
  type Knowledge,
  readKnowledge,
} from "../knowledge/store.ts";
import { tidy } from "../outline.ts";
import { entryWarnings } from "./length-warnings.ts";

/** Changes a repository's rules and notes, or without `repo` the install's, and audits each change. */
export async function editEntries(
  context: Context,
  repo: string | undefined,
  edit: (current: Knowledge) => Entries,
): Promise<Knowledge> {
  if (!repo) authorize(context.actor, { scope: "admin" }, "Changing an install-wide rule");
  const repositoryId = repo ? (await context.repository(repo)).id : null;
  return changeKnowledge(context.db, repositoryId ?? INSTALL_WIDE, edit, (change) =>
    context.audit({ ...change, repositoryId }),
  );
}

function checkedRule(written: RuleContent): RuleContent {
  const rule = cleanRule(written);
  const problem = ruleProblem(rule);
  if (problem) throw new Fault("invalid", `Not saved: ${problem}.`);
  return rule;
}

function requireRule({ rules }: Entries, isWanted: (rule: Rule) => boolean): Rule {
  const rule = rules.find(isWanted);
  if (!rule) throw new Fault("not_found", "There is no rule with that id here.");
  return rule;
}

type Wording = Pick<Rule, "name" | "text">;

/** A repeat of an edit that was saved finds its own result, which is no conflict. */
function requireUnchanged(current: Rule, editedFrom: Wording | undefined, result?: Wording): void {
  const isCurrent = (other?: Wording): boolean =>
    other?.name === current.name && other.text === current.text;
  if (!editedFrom || isCurrent(editedFrom) || isCurrent(result)) return;
  throw new Fault(
    "conflict",
    "The rule changed after you read it, so nothing was saved. Look at it again, then repeat what still applies.",
  );
}

export const listRules = operation(api.listRules, { scope: "read" }, async ({ repo }, context) =>
  readKnowledge(context.db, repo ? (await context.repository(repo)).id : INSTALL_WIDE),
);

export const addRule = operation(
  api.addRule,
  { scope: "repos:write" },
  async ({ repo, ...written }, context) => {
    const rule = { ...checkedRule(written), id: crypto.randomUUID() };
    const isThis = (other: Rule): boolean => isSameRule(other, rule);
    const after = await editEntries(context, repo, ({ rules, notes }) => ({
      rules: rules.some(isThis) ? rules : [...rules, rule],
      notes,
    }));
    return {
      rule: requireRule(after, isThis),
      warnings: await entryWarnings(context, repo, after),
    };
  },
);

export const editRule = operation(
  api.editRule,
  { scope: "repos:write" },
  async ({ repo, id, editedFrom, ...changes }, context) => {
    const after = await editEntries(context, repo, ({ rules, notes }) => ({
      rules: rules.map((rule) => {
        if (rule.id !== id) return rule;
        const edited = { ...checkedRule({ ...rule, ...changes }), id };
        requireUnchanged(rule, editedFrom, edited);
        return edited;
      }),
      notes,
    }));
    return {
      rule: requireRule(after, (rule) => rule.id === id),
      warnings: await entryWarnings(context, repo, after),
    };
  },
);

export const deleteRule = operation(
  api.deleteRule,
  { scope: "repos:write" },
  async ({ repo, id, editedFrom }, context) => {
    await editEntries(context, repo, (current) => {
      const gone = requireRule(current, (rule) => rule.id === id);
      requireUnchanged(gone, editedFrom);
      return { ...current, rules: current.rules.filter((rule) => rule !== gone) };
    });
    return { deleted: id };
  },
);

export const listNotes = operation(api.listNotes, { scope: "read" }, async ({ repo }, context) =>
  readKnowledge(context.db, (await context.repository(repo)).id),
);

export const saveNote = operation(
  api.saveNote,
  { scope: "repos:write" },
  async (input, context) => {
    const note = { kind: input.kind, text: tidy(input.text) };
    const problem = noteProblem(note);
    if (problem) throw new Fault("invalid", `Not saved: ${problem}.`);
    const after = await editEntries(context, input.repo, ({ rules, notes }) => {
      const current = notes.find(({ kind }) => kind === note.kind)?.text ?? "";
      if (input.editedFrom !== undefined && input.editedFrom !== current && note.text !== current) {
        throw new Fault("conflict", "Not saved: the note changed after it was read.");
      }
      const others = notes.filter(({ kind }) => kind !== note.kind);
      return { rules, notes: note.text ? [...others, note] : others };
    });
    return { notes: after.notes, warnings: await entryWarnings(context, input.repo, after) };
  },
);
