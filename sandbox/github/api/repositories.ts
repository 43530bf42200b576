import { findAccount, findInstallation, grantedRole } from "../hub.ts";
import { found, Refusal } from "../refusal.ts";
import { installationShape, userShape } from "../shapes/accounts.ts";
import { advisoryShape, repositoryShape } from "../shapes/repositories.ts";
import { NOT_ACCESSIBLE, reaches, tokenHolder } from "./access.ts";
import { paged, sortedBy, type Answer, type RepoCall, type RepoRoute } from "./call.ts";

const LEGACY_ROLES = {
  admin: "admin",
  maintain: "write",
  write: "write",
  triage: "read",
  read: "read",
  none: "none",
};

function permissionOf(call: RepoCall): Answer {
  const { hub, repo, params } = call;
  if (!reaches(tokenHolder(call), repo)) throw new Refusal(403, NOT_ACCESSIBLE);
  const account = found(findAccount(hub, params.login ?? ""), `${params.login} is not a user`);
  const granted = grantedRole(repo, account);
  const role = granted === "none" && !repo.private && account.type === "User" ? "read" : granted;
  const roleName = role === "none" ? "" : role;
  return {
    json: {
      permission: LEGACY_ROLES[role],
      role_name: roleName,
      user: { ...userShape(hub, account.login), role_name: roleName },
    },
  };
}

export const REPOSITORY_ROUTES: RepoRoute[] = [
  {
    on: "GET",
    permission: "metadata",
    handle: ({ hub, repo }) => ({ json: repositoryShape(hub, repo) }),
  },
  {
    on: "GET /installation",
    permission: "app",
    handle: ({ hub, repo }) => ({
      json: installationShape(
        hub,
        found(repo.installed ? findInstallation(hub, repo.owner) : undefined),
      ),
    }),
  },
  { on: "GET /collaborators/:login/permission", permission: "metadata", handle: permissionOf },
  {
    on: "GET /security-advisories",
    permission: "repository_advisories",
    handle(call) {
      const { state = "published", direction = "desc" } = call.query;
      const advisories = sortedBy(
        state === "published" ? call.repo.advisories : [],
        ({ publishedAt }) => publishedAt,
        direction,
      );
      return paged(call, advisories, (advisory) => advisoryShape(call.hub, call.repo, advisory));
    },
  },
];
