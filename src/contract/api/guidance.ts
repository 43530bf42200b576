import { z } from "zod";

import { endpoint, RepoName } from "../endpoint.ts";
import { GuidanceGiven, GuidanceSource, InstallGuidance, Policy, SkillUsed } from "../guidance.ts";
import { Effort, SkillVerb } from "../vocabulary.ts";
import { RecalledMemory } from "./learnings.ts";

const branch = z
  .string()
  .trim()
  .min(1)
  .max(255)
  .optional()
  .describe("The base branch. Default: the repository's default branch");

export const GuidancePreview = z.object({
  branch: z.string(),
  context: z.string().describe("The packed context, as reviewers and judge get it"),
  budgetChars: z.int(),
  profile: z.string().describe("What a review at that effort is told of the profile"),
  memory: RecalledMemory.describe("Learnings, decisions and verdicts, outside the budget"),
  skill: SkillUsed,
  policy: Policy,
  skippedPaths: z.array(z.string()),
  criticalPaths: z.array(z.object({ glob: z.string(), paths: z.array(z.string()) })),
  banners: z.array(z.string()),
  warnings: z.array(z.string()),
  given: z.array(GuidanceGiven),
  sources: z.array(GuidanceSource).describe("What was read, cut and left out, and why"),
  effort: Effort.describe("A quick review gets no profile"),
});
export type GuidancePreview = z.infer<typeof GuidancePreview>;

export const previewGuidance = endpoint({
  method: "POST",
  path: "/guidance/preview",
  summary: "Show the guidance that a change to some paths would get. It changes nothing",
  input: z.strictObject({
    repo: RepoName,
    paths: z.array(z.string().trim().max(4096)).max(6000).default([]),
    branch,
    effort: Effort.optional().describe("Default: that of a small change to these paths"),
  }),
  output: GuidancePreview,
});

export const getInstallGuidance = endpoint({
  method: "GET",
  path: "/guidance/install",
  summary: "Read the guidance for a repository that is not in its files, for a local review",
  input: z.strictObject({ repo: RepoName, verb: SkillVerb.default("review") }),
  output: InstallGuidance,
});

export const getPolicy = endpoint({
  method: "GET",
  path: "/policy",
  summary: "Read the policy in force, and which parts of it the repository's files set",
  input: z.strictObject({ repo: RepoName, branch }),
  output: z.object({
    branch: z.string(),
    policy: Policy,
    file: z.string().nullable(),
    setByFile: z.array(Policy.keyof()),
    warnings: z.array(z.string()),
  }),
});
