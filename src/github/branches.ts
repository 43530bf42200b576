import { z } from "zod";

import { encodePath } from "../platform/code/paths.ts";
import type { RepositoryClient } from "./app.ts";

export async function defaultBranch({ api, owner, repo }: RepositoryClient): Promise<string> {
  const { data } = await api.request("GET /repos/{owner}/{repo}", { owner, repo });
  return data.default_branch;
}

/** A pull request's own `base.sha` can be weeks old, and would keep rules that have since changed. */
export async function branchTip(client: RepositoryClient, branch: string): Promise<string> {
  const { api, owner, repo } = client;
  const { data } = await api.request("GET /repos/{owner}/{repo}/git/ref/heads/{+branch}", {
    owner,
    repo,
    branch: encodePath(branch),
  });
  return z.object({ object: z.object({ sha: z.string() }) }).parse(data).object.sha;
}
