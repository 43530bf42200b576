import type { GuidanceGiven, GuidanceSource, Policy, SkillUsed } from "../contract/guidance.ts";
import type { Effort } from "../contract/vocabulary.ts";
import type { PromptGuidance } from "../engine/input.ts";
import type { Citable } from "./citations.ts";

/**
 * All the guidance of one run. Plain data, so that a journal can store it. The optional parts are
 * absent from the journal of a run that an older version began.
 */
export interface GatheredGuidance {
  prompt: PromptGuidance;
  policy: Policy;
  skill: SkillUsed;
  /** Absent too when the size of the change is to decide. */
  effort?: Effort;
  /** What the model may still load through the library tool. */
  libraryBudgetChars: number;
  /** What it may not load. */
  excludedSkills?: string[];
  /** The profile's critical paths that the change touches, each with its changed files. */
  criticalPaths: { glob: string; paths: string[] }[];
  /** Markdown sentences for the top of the review. */
  banners: string[];
  warnings: string[];
  given: GuidanceGiven[];
  sources?: GuidanceSource[];
  citables?: Citable[];
  /** Files for coding agents that nobody has yet chosen to read or to leave. */
  unreadAgentFiles?: string[];
}

/** What a run at some effort is given, and what became of the rest. A quick one gets no profile. */
export function givenAt(
  effort: Effort,
  { given, sources = [] }: Pick<GatheredGuidance, "given" | "sources">,
): { given: GuidanceGiven[]; sources: GuidanceSource[] } {
  if (effort !== "quick") return { given, sources };
  const reason = "A quick review is not given the profile.";
  return {
    given: given.filter(({ kind }) => kind !== "profile"),
    sources: sources.map((source) =>
      source.kind === "profile" ? { ...source, state: "left_out", reason, chars: 0 } : source,
    ),
  };
}
