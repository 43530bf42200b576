import * as api from "../../contract/api/guidance.ts";
import { Policy } from "../../contract/guidance.ts";
import { effortFor } from "../../engine/effort.ts";
import { defaultBranch } from "../../github/branches.ts";
import { type BaseBranch, gatherGuidance, loadRepositoryFiles } from "../../guidance/gather.ts";
import { givenAt } from "../../guidance/gathered.ts";
import { readInstallGuidance } from "../../guidance/install-guidance.ts";
import { enforcedSeverities, resolvePolicy } from "../../guidance/policy/policy.ts";
import { filesSetting } from "../../guidance/repository-files.ts";
import type { Context } from "../../install/operations/context.ts";
import { operation } from "../../install/operations/operation.ts";
import { loadRepositorySettings } from "../../install/settings/store.ts";
import { reachOf } from "../../learning/learnings/operations/reach.ts";
import { loadMemoryFor } from "../../learning/learnings/operations/recall.ts";
import { promptMemory } from "../../learning/recall/prompt-memory.ts";

async function baseBranch(
  context: Context,
  input: { repo: string; branch?: string },
): Promise<BaseBranch> {
  const repository = await context.repository(input.repo);
  const client = context.install.github.repository(repository);
  const [repositorySettings, baseRef] = await Promise.all([
    loadRepositorySettings(context.db, context.settings, repository.id),
    input.branch ?? defaultBranch(client),
  ]);
  return { repository, client, repositorySettings, baseRef };
}

export const previewGuidance = operation(
  api.previewGuidance,
  { scope: "read" },
  async (input, context) => {
    const base = await baseBranch(context, input);
    const changedPaths = input.paths.filter(Boolean);
    const reach = await reachOf(context, input.repo);
    const { prompt, ...gathered } = await gatherGuidance(context.install, {
      ...base,
      settings: context.settings,
      verb: "review",
      changed: changedPaths.map((path) => ({ path })),
      askedBy: null,
      authorId: null,
    });
    const files = new Set(changedPaths).size - prompt.skippedPaths.length;
    // With no paths it shows all that does not depend on them, the profile too.
    const isProfiled = prompt.profiledPaths.length > 0 || changedPaths.length === 0;
    const effort = input.effort ?? gathered.effort ?? effortFor({ files, lines: 0, isProfiled });
    return {
      ...gathered,
      ...givenAt(effort, gathered),
      effort,
      branch: base.baseRef,
      context: prompt.context,
      budgetChars: context.settings.limits.guidance_chars,
      profile: effort === "quick" ? "" : prompt.profile,
      memory: promptMemory(
        await loadMemoryFor(context, reach, changedPaths),
        enforcedSeverities(base.repositorySettings, gathered.policy),
      ),
      skippedPaths: prompt.skippedPaths,
    };
  },
);

export const getPolicy = operation(api.getPolicy, { scope: "read" }, async (input, context) => {
  const base = await baseBranch(context, input);
  const files = await loadRepositoryFiles(context.install, base);
  const setByFile = Policy.keyof().options.filter((key) => filesSetting(files, key).length > 0);
  const setters = setByFile.flatMap((key) => filesSetting(files, key));
  const file =
    files.files.find(({ path }) => setters.includes(path)) ??
    files.files.find(({ kind, warnings }) => kind === "policy" && warnings.length > 0);
  return {
    branch: base.baseRef,
    policy: resolvePolicy(base.repositorySettings, files.config),
    file: file?.path ?? null,
    setByFile,
    warnings: files.warnings,
  };
});

export const getInstallGuidance = operation(
  api.getInstallGuidance,
  { scope: "read" },
  async ({ repo, verb }, context) => {
    const { install, db, settings } = context;
    const repository = await context.repository(repo);
    const repositorySettings = await loadRepositorySettings(db, settings, repository.id);
    // A local review is of one's own change, which a personal skill never reviews.
    const nobody = { askedById: null, authorId: null };
    const question = { repository, verb, settings, repositorySettings, ...nobody };
    return readInstallGuidance(install, question);
  },
);
