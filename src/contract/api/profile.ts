import { z } from "zod";

import { endpoint, pageInput, RepoName } from "../endpoint.ts";
import { MAX_SKILL_CHARS, Profile } from "../guidance.ts";
import {
  ComparedRevision,
  comparisonInput,
  EditedFrom,
  RevisionHistory,
  RevisionMessage,
  RevisionNumber,
  RevisionSummary,
} from "./revisions.ts";

/** Room for the largest profile that a build can make. */
export const MAX_PROFILE_CHARS = 3 * MAX_SKILL_CHARS;

const GlobProblem = z.object({ glob: z.string(), reason: z.string() });

export const RepositoryProfile = z.object({
  profile: Profile.nullable(),
  markdown: z.string().nullable(),
  revision: RevisionNumber.nullable(),
  saved: RevisionSummary.nullable(),
  stale: z
    .array(GlobProblem)
    .nullable()
    .describe("Globs that no longer fit the default branch. Null if its tree could not be read"),
});
export type RepositoryProfile = z.infer<typeof RepositoryProfile>;

const repo = RepoName;

export const getProfile = endpoint({
  method: "GET",
  path: "/profile",
  summary: "Read a repository's profile, and which of its paths no longer match",
  input: z.strictObject({ repo }),
  output: RepositoryProfile,
});

export const buildProfile = endpoint({
  method: "POST",
  path: "/profile/build",
  summary: "Draft a repository's profile with one model call, and save it as a new revision",
  input: z.strictObject({
    repo,
    save: z.boolean().default(true).describe("False leaves the profile as it is"),
  }),
  output: RepositoryProfile.extend({
    dropped: z.array(GlobProblem),
    draft: z.object({ markdown: z.string(), message: z.string() }),
  }),
});

export const saveProfile = endpoint({
  method: "POST",
  path: "/profile",
  summary: "Save a repository's profile from Markdown. Null clears it",
  input: z.strictObject({
    repo,
    markdown: z.string().max(MAX_PROFILE_CHARS).regex(/\S/, "cannot be blank").nullable(),
    revision: EditedFrom,
    message: RevisionMessage,
  }),
  output: RepositoryProfile,
});

export const listProfileRevisions = endpoint({
  method: "GET",
  path: "/profile/revisions",
  summary: "List a profile's revisions, newest first",
  input: z.strictObject({ repo, ...pageInput }),
  output: RevisionHistory,
});

export const getProfileRevision = endpoint({
  method: "GET",
  path: "/profile/revision",
  summary: "Read one revision of a profile, compared with another",
  input: z.strictObject({ repo, ...comparisonInput }),
  output: ComparedRevision,
});

export const restoreProfileRevision = endpoint({
  method: "POST",
  path: "/profile/restore",
  summary: "Save the text of revision `restore` as a new revision",
  input: z.strictObject({ repo, restore: RevisionNumber, revision: EditedFrom }),
  output: RepositoryProfile,
});
