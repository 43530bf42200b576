import type { InstallGuidance } from "../contract/guidance.ts";
import type { RepositorySettings, Settings } from "../contract/settings.ts";
import type { Verb } from "../contract/vocabulary.ts";
import { INSTALL_WIDE, readKnowledge } from "./knowledge/store.ts";
import { readProfile } from "./profile/document.ts";
import { readRevision, type Stores } from "./revisions.ts";
import { resolveSkill, type SkillQuestion } from "./skills/resolver.ts";
import { DESCRIPTION_SKILL } from "./skills/shipped.ts";

export interface InstallQuestion extends SkillQuestion {
  repository: { id: number; name: string };
  verb: Verb;
  settings: Settings;
  repositorySettings: RepositorySettings;
}

export async function readInstallGuidance(
  stores: Stores,
  question: InstallQuestion,
): Promise<InstallGuidance> {
  const { minSeverity, maxFindings, agentFiles, effort, language } = question.repositorySettings;
  const settings = {
    librarySettings: question.settings.skills,
    policyDefaults: { minSeverity, maxFindings },
    agentFiles,
    effort,
    language,
    budgetChars: question.settings.limits.guidance_chars,
  };
  if (question.verb === "describe") {
    const nothing = { rules: [], notes: [], profile: null, warnings: [] };
    return { ...settings, ...nothing, skill: DESCRIPTION_SKILL };
  }

  const [{ skill, warnings }, installWide, own, profile] = await Promise.all([
    resolveSkill(stores, question),
    readKnowledge(stores.db, INSTALL_WIDE),
    readKnowledge(stores.db, question.repository.id),
    readRevision(stores, `profile:${question.repository.id}`),
  ]);
  if (profile && !profile.cleared && profile.markdown === null) {
    warnings.push(`Revision ${profile.revision} of the repository profile is missing from R2.`);
  }
  return {
    ...settings,
    skill,
    rules: [...installWide.rules, ...own.rules].filter(({ enabled }) => enabled),
    notes: own.notes,
    profile: profile?.markdown
      ? { ...readProfile(profile.markdown), revision: profile.revision }
      : null,
    warnings,
  };
}
