import * as api from "../../../contract/api/access.ts";
import { operation } from "../../operations/operation.ts";

export const getMe = operation(api.getMe, { scope: "read" }, (_input, { actor, install }) => ({
  ...actor.account,
  kind: actor.kind,
  isAdmin: actor.isAdmin,
  scopes: actor.scopes,
  dryRun: install.variables.DRY_RUN,
  githubUrl: install.variables.GITHUB_URL,
}));
