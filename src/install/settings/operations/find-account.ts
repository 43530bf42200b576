import * as api from "../../../contract/api/settings.ts";
import { findProfile } from "../../../github/accounts.ts";
import { Fault } from "../../../platform/fault.ts";
import { operation } from "../../operations/operation.ts";

export const findAccount = operation(
  api.findAccount,
  { scope: "admin" },
  async ({ name }, context) => {
    // The App's own JWT cannot read a profile, but the token of any installation can.
    const installed = (await context.visibleRepositories()).find(({ removedAt }) => !removedAt);
    if (!installed) throw new Fault("conflict", "Install the GitHub App on a repository first.");
    const github = context.install.github.installation(installed.installationId);
    return { account: await findProfile(github, /^\d+$/.test(name) ? Number(name) : name) };
  },
);
