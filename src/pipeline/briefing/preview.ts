import * as api from "../../contract/api/guidance.ts";
import { CONTEXT_BUDGET_CHARS, Policy } from "../../contract/guidance.ts";
import { defaultBranch } from "../../github/branches.ts";
import { type BaseBranch, gatherGuidance, loadRepositoryFiles } from "../../guidance/gather.ts";
import { readInstallGuidance } from "../../guidance/install-guidance.ts";
import { resolvePolicy } from "../../guidance/policy/policy.ts";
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
      changedPaths,
      askedBy: null,
      authorId: null,
    });
    return {
      ...gathered,
      sources: [],
      effort: "standard" as const,
      branch: base.baseRef,
      context: prompt.context,
      budgetChars: CONTEXT_BUDGET_CHARS,
      profile: prompt.profile,
      memory: promptMemory(
        await loadMemoryFor(context, reach, changedPaths),
        gathered.policy.blockOn,
      ),
      skippedPaths: prompt.skippedPaths,
    };
  },
);

export const getPolicy = operation(api.getPolicy, { scope: "read" }, async (input, context) => {
  const base = await baseBranch(context, input);
  const { policy: file, warnings } = await loadRepositoryFiles(context.install, base);
  return {
    branch: base.baseRef,
    policy: resolvePolicy(base.repositorySettings, file?.stated),
    file: file?.path ?? null,
    setByFile: Policy.keyof().options.filter((key) => file?.stated[key] !== undefined),
    warnings,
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
