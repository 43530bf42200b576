import type { LibrarySkill } from "../../contract/guidance.ts";
import { defaultBranch } from "../../github/branches.ts";
import type { Context } from "../../install/operations/context.ts";
import { loadRepositorySettings } from "../../install/settings/store.ts";
import { Fault } from "../../platform/fault.ts";
import { countOf } from "../../platform/text/lines.ts";
import { loadRepositoryFiles } from "../gather.ts";
import type { Entries } from "../knowledge/entries.ts";
import { INSTALL_WIDE, readKnowledge } from "../knowledge/store.ts";
import { libraryOf } from "../library/library.ts";
import { CHARS_PER_TOKEN } from "../packing/library-pieces.ts";
import { packGuidance } from "../packing/pack-guidance.ts";
import { NO_FILES, type RepositoryFiles } from "../repository-files.ts";

/** Less than this pushes nothing out that matters, and is not worth asking GitHub for the files. */
const SLIGHT_CHARS = 2000;

/** The save has been made by now, so GitHub being down must not fail it. */
async function filesIfReadable(context: Context, repo: string): Promise<RepositoryFiles> {
  const { install, db, settings } = context;
  try {
    const repository = await context.repository(repo);
    const client = install.github.repository(repository);
    const repositorySettings = await loadRepositorySettings(db, settings, repository.id);
    const baseRef = await defaultBranch(client);
    return await loadRepositoryFiles(install, { repository, client, repositorySettings, baseRef });
  } catch (error) {
    if (error instanceof Fault) return NO_FILES;
    throw error;
  }
}

/** What even the smallest review now has no room for. Without `repo`, the entries are the install's. */
export async function entryWarnings(
  context: Context,
  repo: string | undefined,
  { rules: own, notes }: Entries,
): Promise<string[]> {
  const { skills, limits } = context.settings;
  const installWide = repo ? (await readKnowledge(context.db, INSTALL_WIDE)).rules : [];
  const rules = [...installWide, ...own].filter(({ enabled }) => enabled);
  const chars = [...rules, ...notes].reduce((sum, { text }) => sum + text.length, 0);
  const files = repo && chars > SLIGHT_CHARS ? await filesIfReadable(context, repo) : NO_FILES;
  const { warnings } = await packGuidance({
    changedPaths: [],
    words: new Map(),
    files: { ...files, config: { focus: files.config.focus } },
    install: {
      rules,
      notes,
      librarySettings: { ...skills, enabled: false },
      budgetChars: limits.guidance_chars,
    },
    library: libraryOf([]),
    isReview: true,
  });
  return warnings.map(
    (warning) => `Saved, but a review has no room for all of its guidance. ${warning}`,
  );
}

/** The skills that no review can be given whole. */
export function skillWarnings({ settings }: Context, skills: readonly LibrarySkill[]): string[] {
  const tokens = settings.skills.max_skills_tokens;
  const room = tokens * CHARS_PER_TOKEN;
  return skills
    .filter(({ chars }) => chars > room)
    .map(
      ({ name, chars }) =>
        `${name} has ${countOf(chars, "character")} with its references, and skills.max_skills_tokens ` +
        `(${tokens}) gives a review's skills room for ${room.toLocaleString("en-US")}. Reviews get only a part of it.`,
    );
}
