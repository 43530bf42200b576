import { z } from "zod";

import { endpoint, pageInput, pageOutput, RepoName } from "../endpoint.ts";
import { RepositorySettings, RepositorySettingsChanges } from "../settings.ts";
import { SettingsRead } from "./settings.ts";

export const RepositorySummary = z.object({
  id: z.int(),
  repo: z.string(),
  url: z.string(),
  isPrivate: z.boolean(),
  isRemoved: z.boolean().describe("The App can no longer reach it. Its history stays"),
});
export type RepositorySummary = z.infer<typeof RepositorySummary>;

export const EffectiveRepositorySettings = z.object({
  repo: z.string(),
  ...RepositorySettings.shape,
  overridden: z
    .array(RepositorySettings.keyof())
    .describe("The settings that do not follow repository_defaults"),
});
export type EffectiveRepositorySettings = z.infer<typeof EffectiveRepositorySettings>;

export const listRepos = endpoint({
  method: "GET",
  path: "/repos",
  summary: "List the repositories that you may see, by name",
  input: z.strictObject(pageInput),
  output: z.object({ repos: z.array(RepositorySummary), ...pageOutput }),
});

export const getRepoSettings = endpoint({
  method: "GET",
  path: "/repos/settings",
  summary: "Read a repository's settings",
  input: z.strictObject({ repo: RepoName }),
  output: EffectiveRepositorySettings,
});

export const updateRepoSettings = endpoint({
  method: "POST",
  path: "/repos/settings",
  summary: "Change some of a repository's settings; null makes one follow the install's default",
  input: z.strictObject({
    repo: RepoName,
    ...RepositorySettingsChanges.shape,
    editedFrom: SettingsRead,
  }),
  output: EffectiveRepositorySettings,
});
