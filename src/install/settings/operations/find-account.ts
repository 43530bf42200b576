import * as api from "../../../contract/api/settings.ts";
import { Account } from "../../../contract/vocabulary.ts";
import { hasStatus } from "../../../github/fault.ts";
import { Fault } from "../../../platform/fault.ts";
import { operation } from "../../operations/operation.ts";

export const findAccount = operation(
  api.findAccount,
  { scope: "admin" },
  async ({ name }, context) => {
    // The App's own JWT cannot read a profile, but the token of any installation can.
    const installed = (await context.visibleRepositories()).find(({ removedAt }) => !removedAt);
    if (!installed) throw new Fault("conflict", "Install the GitHub App on a repository first.");
    const route = /^\d+$/.test(name) ? "GET /user/{name}" : "GET /users/{name}";
    try {
      const { data } = await context.install.github
        .installation(installed.installationId)
        .request(route, { name });
      return { account: Account.parse(data) };
    } catch (error) {
      if (hasStatus(error, 404)) return { account: null };
      throw error;
    }
  },
);
