import { z } from "zod";

import { endpoint, PullNumber, RepoName } from "../endpoint.ts";

export const BranchName = z
  .string()
  .trim()
  .min(1)
  .max(300)
  .describe("The pull request's own branch. A fork's may be written owner:branch");

export const findPull = endpoint({
  method: "GET",
  path: "/pulls/of-branch",
  summary: "Find a branch's pull request: the open one, or else the newest",
  input: z.strictObject({ repo: RepoName, branch: BranchName }),
  output: z.object({ number: PullNumber }),
});
