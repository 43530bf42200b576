import type { GuidanceGiven, Policy, SkillUsed } from "../contract/guidance.ts";
import type { PromptGuidance } from "../engine/input.ts";

/** All the guidance of one run. Plain data, so that a journal can store it. */
export interface GatheredGuidance {
  prompt: PromptGuidance;
  policy: Policy;
  skill: SkillUsed;
  /** What the model may still load through the library tool. */
  libraryBudgetChars: number;
  /** The profile's critical paths that the change touches, each with its changed files. */
  criticalPaths: { glob: string; paths: string[] }[];
  /** Markdown sentences for the top of the review. */
  banners: string[];
  warnings: string[];
  /** A quick review is not given those of kind `profile`. */
  given: GuidanceGiven[];
}
