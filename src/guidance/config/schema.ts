import { z } from "zod";

import { RepositorySettings, Settings } from "../../contract/settings.ts";
import { Severity } from "../../contract/vocabulary.ts";
import { writtenProblem } from "../pattern-list.ts";
import { MAX_FOCUS_CHARS, MAX_SKIP_PATTERNS } from "../policy/policy.ts";

const repository = RepositorySettings.shape;
const library = Settings.shape.skills.shape;

const pattern = z.string().superRefine((text, context) => {
  const message = writtenProblem(text);
  if (message) context.addIssue({ code: "custom", message });
});
const patterns = z.array(pattern).max(MAX_SKIP_PATTERNS);
const names = z.array(z.string().trim().min(1).max(200)).max(500);
const focus = z
  .array(z.string().trim().min(1))
  .refine(
    (items) => items.join(" - ").length <= MAX_FOCUS_CHARS,
    `holds over ${MAX_FOCUS_CHARS} characters`,
  );

export const SourcesConfig = z
  .strictObject({
    include: patterns.describe("More files to read as review rules"),
    exclude: patterns.describe("Guidance files not to read"),
  })
  .partial();

export const SkillsConfig = z
  .strictObject({
    enabled: library.enabled.describe("Give reviews the install's skill library"),
    max_skills_tokens: library.max_skills_tokens.describe("The library's share of the budget"),
    loading: library.loading.describe("Whole skills, or a list that the model loads from"),
    pin: names.describe("Skills that every review gets, by name"),
    exclude: names.describe("Skills that no review gets, by name"),
  })
  .partial();

/** `.winnow/config.toml`. A key that is absent follows the policy file, then the settings. */
export const RepositoryConfig = z
  .strictObject({
    effort: repository.effort.describe("How deep a review goes. auto chooses by the change's size"),
    language: repository.language.describe("The language of findings and summaries"),
    agentFiles: repository.agentFiles.describe("Read the files written for coding agents"),
    minSeverity: Severity.describe("The least severity reported"),
    maxFindings: repository.maxFindings.describe("The most findings in a review"),
    maxNits: z.int().min(0).max(999_999).describe("The most nits in a review"),
    blockOn: z.array(Severity).describe("These severities, and all above them, fail the gate"),
    skip: patterns.describe("Files not to review, as in .gitignore"),
    focus: focus.describe("What to look at closely"),
    sources: SourcesConfig,
    skills: SkillsConfig,
  })
  .partial();
export type RepositoryConfig = z.infer<typeof RepositoryConfig>;

export function configJsonSchema(): object {
  const { language } = RepositoryConfig.shape;
  return z.toJSONSchema(RepositoryConfig.meta({ title: ".winnow/config.toml" }), {
    target: "draft-7",
    io: "input",
    // Editors compile patterns without the flag that `\p` needs.
    override: ({ zodSchema, jsonSchema }) => {
      if (Object.is(zodSchema, language.unwrap())) delete jsonSchema.pattern;
    },
  });
}
