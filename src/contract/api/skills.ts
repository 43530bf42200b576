import { z } from "zod";

import { endpoint, NoInput, pageInput, RepoName } from "../endpoint.ts";
import { MAX_RULE_CHARS, SkillSelector, SkillUsed } from "../guidance.ts";
import {
  ComparedRevision,
  comparisonInput,
  EditedFrom,
  RevisionHistory,
  RevisionMessage,
  RevisionNumber,
  RevisionSummary,
} from "./revisions.ts";

export const RESTORE_CONFIRMATION = "restore built-in";

export const SkillTargetName = z
  .string()
  .trim()
  .max(205)
  .regex(/^(?:team|own|repo:[\w.-]+\/[\w.-]+)$/, "must be team, own or repo:owner/name");

export const Skill = z.object({
  target: z.string(),
  markdown: z.string().nullable().describe("Null while this tier has no skill"),
  revision: RevisionNumber.nullable(),
  saved: RevisionSummary.nullable(),
  teamRules: z.array(z.string()),
});
export type Skill = z.infer<typeof Skill>;

const target = SkillTargetName;

export const getSkill = endpoint({
  method: "GET",
  path: "/skills",
  summary: "Read one tier's review skill",
  input: z.strictObject({ target }),
  output: Skill,
});

export const saveSkill = endpoint({
  method: "POST",
  path: "/skills",
  summary: "Save a review skill as a new revision",
  input: z.strictObject({
    target,
    markdown: z.string(),
    revision: EditedFrom,
    message: RevisionMessage,
  }),
  output: Skill,
});

export const clearSkill = endpoint({
  method: "POST",
  path: "/skills/clear",
  summary: "Empty one tier, so that the next applies. Its history stays",
  input: z.strictObject({ target, revision: EditedFrom }),
  output: Skill,
});

export const listSkillRevisions = endpoint({
  method: "GET",
  path: "/skills/revisions",
  summary: "List a skill's revisions, newest first",
  input: z.strictObject({ target, ...pageInput }),
  output: RevisionHistory,
});

export const getSkillRevision = endpoint({
  method: "GET",
  path: "/skills/revision",
  summary: "Read one revision of a skill, compared with another",
  input: z.strictObject({ target, ...comparisonInput }),
  output: ComparedRevision,
});

export const restoreSkillRevision = endpoint({
  method: "POST",
  path: "/skills/restore",
  summary: "Save the text of revision `restore` as a new revision",
  input: z.strictObject({ target, restore: RevisionNumber, revision: EditedFrom }),
  output: Skill,
});

export const restoreBuiltInSkill = endpoint({
  method: "POST",
  path: "/skills/restore-built-in",
  summary: "Save the shipped team default as a new revision",
  input: z.strictObject({
    target,
    revision: EditedFrom,
    confirm: z
      .string()
      .trim()
      .toLowerCase()
      .refine((typed) => typed === RESTORE_CONFIRMATION, `must be "${RESTORE_CONFIRMATION}"`),
  }),
  output: Skill,
});

export const addSkillRule = endpoint({
  method: "POST",
  path: "/skills/rules",
  summary: "Add a sentence to a skill's Team rules",
  input: z.strictObject({ target, text: z.string().max(MAX_RULE_CHARS) }),
  output: z.object({
    rule: z.string().describe("As tidied"),
    added: z.boolean().describe("False if the skill had it already"),
    markdown: z.string(),
    revision: RevisionNumber.nullable(),
  }),
});

const Selection = z.object({ selector: SkillSelector });

export const getSkillSelector = endpoint({
  method: "GET",
  path: "/skills/selector",
  summary: "Read which skill the runs that you ask for use",
  input: NoInput,
  output: Selection,
});

export const setSkillSelector = endpoint({
  method: "POST",
  path: "/skills/selector",
  summary: "Choose which skill the runs that you ask for use",
  input: z.strictObject(Selection.shape),
  output: Selection,
});

export const resolveSkill = endpoint({
  method: "GET",
  path: "/skills/resolved",
  summary: "Tell which tier a review would use",
  input: z.strictObject({ repo: RepoName.optional() }),
  output: z.object({
    automatic: SkillUsed.describe("When nobody asks, or when you wrote the pull request"),
    whenYouAsk: SkillUsed,
  }),
});
