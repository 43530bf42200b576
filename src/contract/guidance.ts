import { z } from "zod";

import { RepositorySettings, Settings } from "./settings.ts";
import { Severity } from "./vocabulary.ts";

export const MAX_SKILL_CHARS = 40_000;
export const GUIDANCE_BUDGET_CHARS = 48_000;
export const MAX_RULES = 500;
export const MAX_RULE_NAME_CHARS = 200;
export const MAX_RULE_CHARS = 4000;
export const MAX_NOTE_CHARS = 40_000;
export const MAX_PROFILE_PATHS = 24;
export const MAX_PATH_CHECKS = 8;

export const Policy = z.object({
  minSeverity: Severity,
  maxFindings: z.int(),
  maxNits: z.int(),
  /** Patterns of files not to read, beyond the built-in list. */
  skip: z.array(z.string()),
  focus: z.array(z.string()),
  /** The severities that fail the gate. */
  blockOn: z.array(Severity),
});
export type Policy = z.infer<typeof Policy>;

export const RuleContent = z.object({ name: z.string(), text: z.string(), enabled: z.boolean() });
export type RuleContent = z.infer<typeof RuleContent>;

export const Rule = RuleContent.extend({ id: z.string() });
export type Rule = z.infer<typeof Rule>;

/** In the order in which prompts give them. */
export const NoteKind = z.enum(["conventions", "patterns", "architecture", "custom_rules"]);
export type NoteKind = z.infer<typeof NoteKind>;

export const Note = z.object({ kind: NoteKind, text: z.string() });
export type Note = z.infer<typeof Note>;

export const Profile = z.object({
  summary: z.string(),
  critical_paths: z.array(
    z.object({ glob: z.string(), why: z.string(), checks: z.array(z.string()) }),
  ),
  risk_paths: z.array(z.object({ label: z.string(), glob: z.string() })),
  review_rules: z.array(z.string()),
  do_not_flag: z.array(z.string()),
});
export type Profile = z.infer<typeof Profile>;

export const LibraryEntry = z.object({
  name: z.string(),
  description: z.string(),
  /** Where it sits in the library. `skills.paths` selects by this. */
  folder: z.string(),
  origin: z.enum(["shipped", "uploaded"]),
  /** What it takes of the budget when it is inline. */
  chars: z.int(),
  /** References that were too large to keep. */
  oversized: z.array(z.string()),
});
export type LibraryEntry = z.infer<typeof LibraryEntry>;

export const LibraryFile = z.object({ path: z.string(), text: z.string() });
export type LibraryFile = z.infer<typeof LibraryFile>;

export const LibrarySkill = LibraryEntry.extend({
  body: z.string(),
  references: z.array(LibraryFile),
});
export type LibrarySkill = z.infer<typeof LibrarySkill>;

/** Which skill a person wants for the runs that they ask for. */
export const SkillSelector = z.enum(["team", "own"]);
export type SkillSelector = z.infer<typeof SkillSelector>;

export const SkillUsed = z.object({
  /** `team`, `repo:owner/name`, `own:<user id>`, `built-in` or `description` */
  target: z.string(),
  /** Null for the two that ship with Winnow and have no history. */
  revision: z.int().nullable(),
});
export type SkillUsed = z.infer<typeof SkillUsed>;

/** One piece of guidance that reached a prompt. */
export const GuidanceGiven = z.object({
  kind: z.enum([
    "skill",
    "library",
    "rules_file",
    "rule",
    "agent_file",
    "note",
    "policy",
    "profile",
  ]),
  name: z.string(),
});
export type GuidanceGiven = z.infer<typeof GuidanceGiven>;

/** What became of one file, rule, note or skill in a run or a preview. */
export const GuidanceSource = GuidanceGiven.extend({
  state: z.enum(["read", "cut", "left_out"]),
  reason: z.string().nullable().describe("Why it was cut or left out, or why only a part applies"),
  chars: z.int().describe("How much of it is in the prompt"),
});
export type GuidanceSource = z.infer<typeof GuidanceSource>;

/** The guidance for one repository that lives in the install and not in its files. */
export const InstallGuidance = z.object({
  skill: SkillUsed.extend({ markdown: z.string() }),
  /** Enabled ones only: install-wide first, then the repository's. */
  rules: z.array(RuleContent),
  notes: z.array(Note),
  profile: Profile.extend({ revision: z.int() }).nullable(),
  librarySettings: Settings.shape.skills,
  policyDefaults: Policy.pick({ minSeverity: true, maxFindings: true }),
  agentFiles: z.boolean(),
  // The defaults are for the answer of an install that is older than the command line.
  effort: RepositorySettings.shape.effort.default("auto"),
  language: z.string().default("English"),
  budgetChars: z.int().default(GUIDANCE_BUDGET_CHARS),
  warnings: z.array(z.string()),
});
export type InstallGuidance = z.infer<typeof InstallGuidance>;
