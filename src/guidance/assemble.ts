import type { GuidanceGiven, InstallGuidance } from "../contract/guidance.ts";
import type { Verb } from "../contract/vocabulary.ts";
import { codeSpan } from "../platform/text/markdown.ts";
import { type PathSet, pathSet } from "../platform/text/path-matcher.ts";
import { repositoryContext } from "./context/repository-context.ts";
import type { GatheredGuidance } from "./gathered.ts";
import { libraryPrompt } from "./library/library-prompt.ts";
import type { Library } from "./library/library.ts";
import { resolvePolicy } from "./policy/policy.ts";
import { profilePrompt, riskBanners, touchedPaths } from "./profile/profile-prompt.ts";
import { guidanceFilesAmong, type RepositoryFiles } from "./repository-files.ts";

export interface GuidanceSources {
  verb: Verb;
  /** All of the change, with the previous paths of renames. */
  changedPaths: readonly string[];
  /** Read from the base, never from the change itself. */
  files: RepositoryFiles;
  install: InstallGuidance;
  library: Library;
}

type ReviewPart = Pick<GatheredGuidance, "criticalPaths" | "banners" | "warnings" | "given"> & {
  context: string;
  profile: string;
};

const NOT_A_REVIEW: ReviewPart = {
  context: "",
  profile: "",
  criticalPaths: [],
  banners: [],
  warnings: [],
  given: [],
};

function editedGuidanceBanners({ changedPaths, install }: GuidanceSources): string[] {
  const edited = guidanceFilesAmong(changedPaths, install.agentFiles).map(codeSpan).join(", ");
  if (!edited) return [];
  return [
    `This pull request edits review guidance (${edited}). The edit takes effect only once it ` +
      "is merged: this review follows the base branch.",
  ];
}

function reviewPart(sources: GuidanceSources, changed: PathSet): ReviewPart {
  const { files, install } = sources;
  const { profile } = install;
  const context = repositoryContext(files, install, changed);
  const touched = profile ? touchedPaths(profile, changed) : [];
  const profileText = profile ? profilePrompt(profile, touched) : "";
  const given: GuidanceGiven[] = [...context.given];
  if (files.policy) given.push({ kind: "policy", name: files.policy.path });
  if (profile && profileText) given.push({ kind: "profile", name: `revision ${profile.revision}` });
  return {
    context: context.text,
    profile: profileText,
    criticalPaths: touched.map(({ glob, paths }) => ({ glob, paths })),
    banners: [...(profile ? riskBanners(profile, changed) : []), ...editedGuidanceBanners(sources)],
    warnings: context.sections
      .filter(({ state }) => state !== "whole")
      .map(({ name, state }) => `${name} was ${state} for length.`),
    given,
  };
}

/** Touches no binding: the Worker and a local checkout assemble guidance alike. */
export async function assembleGuidance(sources: GuidanceSources): Promise<GatheredGuidance> {
  const { files, install } = sources;
  const changed = pathSet([...new Set(sources.changedPaths)]);
  const policy = resolvePolicy(install.policyDefaults, files.policy?.stated);
  const librarySettings = { ...install.librarySettings, ...files.librarySettings };
  const library = await libraryPrompt(sources.library, librarySettings);
  const review = sources.verb === "review" ? reviewPart(sources, changed) : NOT_A_REVIEW;
  const { markdown, ...skill } = install.skill;
  return {
    prompt: {
      skill: markdown,
      library: library.text,
      libraryOnDemand: library.onDemand,
      context: review.context,
      profile: review.profile,
      skippedPaths: changed.matching(policy.skip),
      profiledPaths: [...new Set(review.criticalPaths.flatMap(({ paths }) => paths))],
    },
    policy,
    skill,
    libraryBudgetChars: library.budgetChars,
    criticalPaths: review.criticalPaths,
    banners: review.banners,
    warnings: [...install.warnings, ...files.warnings, ...library.warnings, ...review.warnings],
    given: [
      { kind: "skill", name: skill.target },
      ...library.names.map((name): GuidanceGiven => ({ kind: "library", name })),
      ...review.given,
    ],
  };
}
