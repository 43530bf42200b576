import type { GuidanceSource, InstallGuidance } from "../contract/guidance.ts";
import type { Verb } from "../contract/vocabulary.ts";
import type { ChangedFile } from "../platform/diff/changed-file.ts";
import { codeSpan } from "../platform/text/markdown.ts";
import { type PathSet, pathSet } from "../platform/text/path-matcher.ts";
import type { GatheredGuidance } from "./gathered.ts";
import type { Library } from "./library/library.ts";
import { packGuidance } from "./packing/pack-guidance.ts";
import { resolvePolicy } from "./policy/policy.ts";
import { profilePrompt, riskBanners, touchedPaths } from "./profile/profile-prompt.ts";
import { changeWords } from "./relevance.ts";
import { AGENT_FILES_OFF, guidanceFilesAmong, type RepositoryFiles } from "./repository-files.ts";
import { someOf } from "./some-of.ts";

/** A preview knows only the path. */
export type TouchedFile = Pick<ChangedFile, "path"> & Partial<ChangedFile>;

export interface GuidanceSources {
  verb: Verb;
  /** All of the change, not only what is new in this round. */
  changed: readonly TouchedFile[];
  /** Read from the base, never from the change itself. */
  files: RepositoryFiles;
  install: InstallGuidance;
  library: Library;
}

interface ProfilePart extends Pick<GatheredGuidance, "criticalPaths" | "banners"> {
  text: string;
  paths: string[];
  sources: GuidanceSource[];
}

const MAX_EDITS_NAMED = 10;
/** How much of each patch helps to choose skills. */
const PATCH_CHARS = 5000;

function editedGuidanceBanners(paths: readonly string[], files: RepositoryFiles): string[] {
  const edited = someOf(guidanceFilesAmong(paths, files).map(codeSpan), MAX_EDITS_NAMED);
  if (!edited) return [];
  return [
    `This pull request edits review guidance (${edited}). The edit takes effect only once it ` +
      "is merged: this review follows the base branch.",
  ];
}

function profilePart(profile: InstallGuidance["profile"], changed: PathSet): ProfilePart {
  if (!profile) return { text: "", paths: [], criticalPaths: [], banners: [], sources: [] };
  const touched = touchedPaths(profile, changed);
  const risky = profile.risk_paths.flatMap(({ glob }) => changed.matching([glob]));
  const text = profilePrompt(profile, touched);
  const name = `revision ${profile.revision}`;
  return {
    text,
    paths: [...new Set([...touched.flatMap(({ paths }) => paths), ...risky])],
    criticalPaths: touched.map(({ glob, paths }) => ({ glob, paths })),
    banners: riskBanners(profile, changed),
    sources: text
      ? [{ kind: "profile", name, state: "read", reason: null, chars: text.length }]
      : [],
  };
}

function languagePrompt(language: string): string {
  if (/^(?:english|en)$/i.test(language)) return "";
  return (
    `Write every text that people will read in this language: ${language}. Leave code, paths, ` +
    "quotations of code and of rules, and the JSON's keys and fixed values as they are."
  );
}

function unreadAgentFiles({ files, config }: RepositoryFiles): string[] {
  if (config.agentFiles !== undefined) return [];
  return files.filter(({ leftOut }) => leftOut === AGENT_FILES_OFF).map(({ path }) => path);
}

/** Touches no binding: the Worker and a local checkout assemble guidance alike. */
export async function assembleGuidance(from: GuidanceSources): Promise<GatheredGuidance> {
  const { files, install } = from;
  const isReview = from.verb === "review";
  const paths = from.changed.flatMap(({ path, previousPath }) => [path, previousPath ?? path]);
  const changedPaths = [...new Set(paths)];
  const changed = pathSet(changedPaths);
  const patches = from.changed.map(({ patch }) => patch?.slice(0, PATCH_CHARS) ?? "");
  const words = changeWords(changedPaths, patches.join("\n"));
  const packed = await packGuidance({ ...from, changedPaths, words, isReview });
  const policy = resolvePolicy(install.policyDefaults, files.config);
  const profile = profilePart(isReview ? install.profile : null, changed);
  const { effort = install.effort, language = install.language } = files.config;
  const { markdown, ...skill } = install.skill;
  const sources: GuidanceSource[] = [
    { kind: "skill", name: skill.target, state: "read", reason: null, chars: markdown.length },
    ...profile.sources,
    ...packed.sources,
  ];
  return {
    prompt: {
      skill: markdown,
      library: packed.library,
      libraryOnDemand: packed.libraryOnDemand,
      context: packed.context,
      language: languagePrompt(language),
      profile: profile.text,
      blockOn: policy.blockOn,
      skippedPaths: changed.matching(policy.skip),
      profiledPaths: profile.paths,
    },
    policy,
    skill,
    ...(effort !== "auto" && isReview && { effort }),
    libraryBudgetChars: packed.libraryBudgetChars,
    excludedSkills: files.config.skills?.exclude,
    criticalPaths: profile.criticalPaths,
    banners: isReview ? [...profile.banners, ...editedGuidanceBanners(changedPaths, files)] : [],
    warnings: [...install.warnings, ...files.warnings, ...packed.warnings],
    given: sources.flatMap(({ kind, name, state }) => (state === "left_out" ? [] : { kind, name })),
    sources,
    citables: packed.citables,
    unreadAgentFiles: isReview ? unreadAgentFiles(files) : [],
  };
}
