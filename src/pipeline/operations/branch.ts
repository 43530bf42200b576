import * as api from "../../contract/api/branch.ts";
import { pullOfBranch } from "../../github/pull-of-branch.ts";
import { operation } from "../../install/operations/operation.ts";

export const findPull = operation(
  api.findPull,
  { scope: "read" },
  async ({ repo, branch }, context) => {
    const client = context.install.github.repository(await context.repository(repo));
    return { number: await pullOfBranch(client, branch) };
  },
);
